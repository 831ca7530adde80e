import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decodeText } from "../../../core/decode-text.ts";
import { numbersSchema } from "./numbers.ts";
import { packSchema } from "./pack.ts";
import { readPack } from "./read-pack.ts";

const TABLES = {
  weapons: ["name price level damage hands", "Ξίφος_του_Άρη 35.5 1 11 1", "Boar's_Spear 65 2 19.5 2"],
  armors: ["name price level percent", "Cloak 25 1 5.6", "Θώρακας 80 3 21"],
  potions: ["name price level fraction stat", "Broth 30 1 0.06 strength", "Dew 75 3 0.1 agility"],
  spells: [
    "name price level damage mana reduction kind",
    "Hail 55 1 14 12 0.1 ice",
    "Bolt 150 3 25 19 0.25 lightning",
  ],
};
const GOODS = [
  { kind: "weapon", name: "Ξίφος του Άρη", price: 35.5, level: 1, damage: 11, hands: 1 },
  { kind: "weapon", name: "Boar's Spear", price: 65, level: 2, damage: 19.5, hands: 2 },
  { kind: "armor", name: "Cloak", price: 25, level: 1, share: 0.056 },
  { kind: "armor", name: "Θώρακας", price: 80, level: 3, share: 0.21 },
  { kind: "potion", name: "Broth", price: 30, level: 1, boost: 0.06, stat: "strength" },
  { kind: "potion", name: "Dew", price: 75, level: 3, boost: 0.1, stat: "agility" },
  { kind: "spell", name: "Hail", price: 55, level: 1, damage: 14, mana: 12, reduction: 0.1, element: "ice" },
  {
    kind: "spell",
    name: "Bolt",
    price: 150,
    level: 3,
    damage: 25,
    mana: 19,
    reduction: 0.25,
    element: "lightning",
  },
];
const NUMBERS = {
  ...Object.fromEntries(Object.entries(numbersSchema.shape).map(([name, schema]) => [name, schema.minValue])),
  hero_health: 70,
  hero_mana: 70,
  monster_health: 70,
  flee_chance: 0.45,
};
const PACK = { name: "test", goods: GOODS, map: ["cmc", "ncc"], numbers: NUMBERS, warnings: [] };
const FALLBACK = packSchema.parse(PACK);

const joined = (rows, mark = " ") => rows.map((row) => row.join(mark)).join("\n");
const mapValues = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [name, change(text)]));
const mapNames = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [change(name), text]));

/** `write` is given a table's cells. The map and the rules have no header. */
function written(write, { hasHeader = false } = {}) {
  const cells = (lines) => lines.map((line) => line.split(" "));
  const tables = Object.entries(TABLES).map(([name, lines]) => [
    `${name}.txt`,
    write(cells(lines.slice(hasHeader ? 0 : 1))),
  ]);
  const others = hasHeader ? joined : write;
  return {
    ...Object.fromEntries(tables),
    "map.txt": others(cells(["c m c", "n c c"])),
    "rules.txt": others(Object.entries(NUMBERS).map(([name, value]) => [name, String(value)])),
  };
}

const CLEAN = written(joined);
const headed = (write) => written(write, { hasHeader: true });
const read = (files) => readPack("test", { ...CLEAN, ...files }, FALLBACK);
const goodsOf = (reading, kind) => reading.pack.goods.filter((good) => good.kind === kind);
const SYNONYMS = {
  price: "cost",
  level: "required level",
  hands: "required hands",
  mana: "mana cost",
  stat: "attribute affected",
  kind: "element",
};
const renamed = ([header, ...rows], mark) =>
  `${header.map((word) => SYNONYMS[word] ?? word).join(mark)}\n${joined(rows, "  \t")}`;

describe("a pack reads the same with", () => {
  test.each(
    Object.entries({
      "nothing changed": CLEAN,
      CRLF: mapValues(CLEAN, (text) => `${text}\n`.replaceAll("\n", "\r\n")),
      CR: mapValues(CLEAN, (text) => text.replaceAll("\n", "\r")),
      "a byte-order mark": mapValues(CLEAN, (text) => `\ufeff${text}`),
      "UTF-16": mapValues(CLEAN, (text) => decodeText(Buffer.from(`\ufeff${text}`, "utf16le"))),
      "blank lines": mapValues(CLEAN, (text) => `\n${text.replaceAll("\n", "\n \t\n;;\n")}\n\n`),
      "a title": mapValues(CLEAN, (text) => `Our pack\n${text}`),
      comments: mapValues(CLEAN, (text) => `# 2 of 3\n${text}\n// The end`),
      tabs: written((rows) => joined(rows, "\t")),
      "runs of tabs": written((rows) => joined(rows, "\t\t")),
      commas: written((rows) => joined(rows, ",")),
      "commas and spaces": written((rows) => joined(rows, ", ").replaceAll("_", " ")),
      "semicolons and decimal commas": written((rows) => joined(rows, ";").replaceAll(".", ",")),
      "spaces and decimal commas": written((rows) => joined(rows).replaceAll(".", ",")),
      "quoted cells": written((rows) =>
        joined(
          rows.map((row) => row.map((cell) => `"${cell.replace(".", ",")}"`)),
          ",",
        ),
      ),
      "empty columns around": written((rows) =>
        joined(
          rows.map((row) => ["", ...row, "", ""]),
          ",",
        ),
      ),
      "spaces in names": mapValues(CLEAN, (text) => text.replaceAll("_", " ")),
      "full-width digits": mapValues(CLEAN, (text) => text.replace("35.5", "３５．５")),
      "a header": headed(joined),
      "a title above a header": headed((rows) => `All that is sold in our town\n\n${joined(rows, ",")}`),
      "columns in another order": headed((rows) => joined(rows.map((row) => row.toReversed()))),
      "a header in a comment": headed((rows) => `# ${joined(rows.map((row) => row.toReversed()))}`),
      "a slash-separated header": headed((rows) => renamed(rows, "/")),
      "headings of two words": headed((rows) => renamed(rows, " ")),
      "file names in upper case": mapNames(CLEAN, (name) => name.toUpperCase()),
      ".csv": mapNames(CLEAN, (name) => name.replace("txt", "csv")),
      ".tsv": mapNames(CLEAN, (name) => name.replace("txt", "tsv")),
      "a map of digits": { ...CLEAN, "map.txt": "212\n022" },
      "//ice, lighting and a reduction of 10": {
        ...CLEAN,
        "spells.txt": "Hail 55 1 14 12 10 //ice\nBolt 150 3 25 19 25% // lighting",
      },
      "a comment after a row": { ...CLEAN, "armors.txt": "Cloak 25 1 5.6 // thin\nΘώρακας 80 3 21 # 2 left" },
      "a file for each kind of spell": {
        ...mapNames(CLEAN, (name) => name.replace("spells", "IceSpells")),
        "IceSpells.txt": "Hail 55 1 14 12 0.1",
        "lightingspells.txt": "Bolt 150 3 25 19 0.25",
      },
    }),
  )("%s", (_, files) => {
    expect(readPack("test", files, null)).toEqual({
      pack: PACK,
      counts: {
        weapons: 2,
        armors: 2,
        potions: 2,
        spells: 2,
        rows: 2,
        columns: 3,
        markets: 1,
        unreachable: 0,
      },
      warnings: [],
      errors: [],
    });
  });

  test("upper case, which names keep", () => {
    const { pack } = readPack(
      "test",
      mapValues(headed(joined), (text) => text.toUpperCase()),
      null,
    );
    expect(pack).toEqual({
      ...PACK,
      goods: GOODS.map((good) => ({ ...good, name: good.name.toUpperCase() })),
    });
  });
});

test.each([
  [
    "weapons.txt",
    "Axe 6 3 12 10",
    "line 1: hands is 10: if the columns are in another order, add a header (expected 1 or 2)",
  ],
  ["weapons.txt", "Axe 6 1 2 1\nBow 9 1 1 2\nPin 6 1 2 10", "line 3: hands is 10"],
  [
    "weapons.txt",
    "Axe 1 60 12 1\nBow 2 90 20 2",
    'as a header: "name level price damage hands" or "name level damage price hands"',
  ],
  ["weapons.txt", "Axe 60 12 1 1\nBow 90 20 2 2", '"name price damage level hands"'],
  ["weapons.txt", "7 60 1 12 1", "line 1: name is 7"],
  ["weapons.txt", "Axe 1,200 1 12 1", "write 1200 or 1.2"],
  ["weapons.txt", "Axe;1.200;1;12;1", "write 1200 or 1.2"],
  ["weapons.txt", "Axe,6,5,1,12,1", "line 1: it has 6 columns, where 5 are expected"],
  ["weapons.txt", "Axe -5 1 12 1", "price is -5"],
  ["weapons.txt", "Axe 0x10 1 12 1", 'price is "0x10"'],
  ["weapons.txt", "Axe 1e999 1 12 1", "price is 1e999"],
  [
    "weapons.txt",
    "Nom;Dégâts;Niveau;Prix;Mains\nAxe;12;1;60;1",
    "line 1: this is neither a row nor a header",
  ],
  ["weapons.txt", "name,price,level,hands\nAxe,6,1,1", "line 1: the header has no damage column"],
  [
    "weapons.txt",
    "name,price,cost,level,damage,hands\nAxe,6,7,1,12,1",
    '"price", "cost" each name the price column',
  ],
  ["weapons.txt", "name,price,level,damage,hands\nAxe,6,,12,1", "line 2: level is empty"],
  ["weapons.txt", 'name,price,level,damage,hands\n"Big Axe,6,1,12,1', "line 2: a quote is not closed"],
  ["weapons.txt", "Nothing but prose", "line 1: it has 3 columns"],
  ["weapons.txt", "PK\u0003\u0004\0\0", "line 1: this is not text"],
  ["weapons.txt", `${"x".repeat(65)} 6 1 12 1`, "expected 1 to 64 characters"],
  ["armors.txt", "Vest 50 1 20\nMail 150 1 200", "percent is 200"],
  ["armors.txt", "Mail 150 1 1e999", "percent is 1e999"],
  ["armors.txt", "Mail 15 1 20\nVest 15 1 0.3", "line 2: percent is 0.3: write 0.3% or 30%"],
  ["potions.txt", "Dew 5 1 0.1 agility\nTea 5 1 5 strength", "fraction is 5"],
  ["potions.txt", "Tea 5 1 0.1 constructor", "expected one of strength, dexterity, agility"],
  ["spells.txt", "Hail 55 1 14 12 1 ice", "write 1% or 100%"],
  ["spells.txt", "Hail 55 1 14 12 0.1", "it has 6 columns, where 7 are expected"],
  [
    "rules.txt",
    "\nflee_chance 45",
    "line 2: flee_chance is 45: if that is a percentage, write 45% (expected a number from 0 to 1)",
  ],
  ["rules.txt", "hero_health 70.5", "expected a whole number from 1 to 10000"],
  ["rules.txt", "hero_health 100%", "hero_health is 100%"],
  ["rules.txt", "hero_health seventy", 'hero_health is "seventy"'],
  ["rules.txt", "hero_health -70", "hero_health is -70"],
  ["rules.txt", "hero_rubles 1,000", "write 1000"],
])("%s is refused for %j", (file, text, reason) => {
  const { pack, errors } = read({ [file]: text });
  expect(pack).toBeNull();
  expect(errors).toEqual([expect.stringContaining(reason)]);
  expect(errors[0].startsWith(`${file}, line `)).toBe(true);
});

test.each([
  ["weapons.txt", "Axe 60 6 12 1", "Axe can never be bought"],
  ["weapons.txt", "Axe 500 1 800 1", "another game's scale"],
  ["weapons.txt", "Nom Dégâts Niveau Prix Mains\nAxe 12 1 60 1", "is taken for a title"],
  ["weapons.txt", "name,price,level,weight,damage,hands\nAxe,6,1,,12,1", 'passed over: "weight"'],
  ["weapons.txt", "", "it has no rows"],
  ["armors.txt", "Mail,15,1,20\nVest,10,1,10\nTotal,25,2,30", "line 3: the row of totals is passed over"],
  ["armors.txt", "Mail 15 1 0.2", "read as fractions"],
  ["armors.txt", "Mail 15 1 4\nVest 20 5 6", "read as percent, 4 to 6%"],
  ["armors.txt", "name/cost/level/defence\nMail 15 1 20", "not as points"],
  ["spells.txt", "Hail 55 1 14 300 0.1 ice", "mana is 300"],
  ["spells.txt", "Flame 4.5 1 5 10 3 fire", "reduction is 3%"],
  ["spells.txt", "name price level damage mana kind\nHail 55 1 14 12 ice", "each spell weakens by 10%"],
  ["rules.txt", "hero_helth 80\n__proto__ 1", '"hero_helth", "__proto__" (line 2)'],
  ["rules.txt", "fists 8\nfists 9", "the last one counts"],
  ["weapons.csv", "Axe 6 1 12 1", "passed over, as weapons.txt is read instead"],
  ["weapons.xlsx", "", "saved as CSV"],
  ["._weapons.txt", "", "passed over"],
])("%s is read with a warning for %j", (file, text, reason) => {
  const { pack, warnings } = read({ [file]: text });
  expect(warnings).toEqual([expect.stringContaining(reason)]);
  expect(warnings[0]).toContain(file);
  expect(pack.warnings).toEqual(warnings);
});

test.each([
  ["weapons.txt", "Axe 6.5 1 2 10", { price: 6.5, hands: 2, damage: 10 }, '"name price level hands damage"'],
  [
    "weapons.txt",
    "Name/cost/level/damage\nAxe 6 1 12",
    { hands: 1, damage: 12 },
    "each weapon takes one hand",
  ],
  ["armors.txt", "Vest 50 1 200\nMail 90 1 500", { share: 0.2 }, "500 is read as 50%"],
  ["potions.txt", "Tea 5 1 5 strength", { boost: 0.05 }, "5 is read as 5%"],
  ["potions.txt", "Tea 5 1 agility 4", { boost: 0.04, stat: "agility" }, '"name price level stat increase"'],
  [
    "potions.txt",
    "Salve 5 1 0.2 Health\nMix 5 1 0.2 Strength/Mana\nTea 5 1 0.1 agility",
    { name: "Tea" },
    'line 1: "Salve" is left out, as it raises "Health"',
  ],
  [
    "icespells.txt",
    "Sleet 5.0 1 6.0 12.0 5.0 0.2 2",
    { damage: 6, mana: 5, reduction: 0.2, element: "ice" },
    '"name price level damage maxdamage mana reduction rounds"',
  ],
])("another game's %s plays as it is, with a warning: %j", (file, text, good, warning) => {
  const { pack, warnings } = readPack("test", { [file]: text }, { ...FALLBACK, goods: [] });
  expect(pack.goods[0]).toMatchObject(good);
  expect(warnings[0]).toContain(warning);
});

test("armor beside tables of monsters may be in points", () => {
  expect(read({ "monsters.txt": "" }).warnings[0]).toMatch(/^armors.txt, line 1: .*another game's points/);
});

test("a column headed percent holds percentages", () => {
  const reading = read({ "potions.txt": "name price level stat percent\nTea 5 1 Strength 5" });
  expect(goodsOf(reading, "potion")).toMatchObject([{ boost: 0.05, stat: "strength" }]);
});

test("thousands are read where they cannot be decimals", () => {
  const reading = read({
    "weapons.txt": 'A;1.200,5;1;9;1\nB;1 200;1;9;1\n"C, ""the Third""","1,200.50",1,9,1',
  });
  expect(goodsOf(reading, "weapon")).toMatchObject([
    { price: 1200.5 },
    { price: 1200 },
    { name: 'C, "the Third"', price: 1200.5 },
  ]);
});

test("rules take several spellings, and the rest come from the fallback", () => {
  const text =
    "name,value\nHERO_HEALTH: 90 # tough\nflee_chance = 12,5%\nMonster defense;0,3\nfists\t7 // weak";
  const { pack, warnings } = read({ "rules.txt": text });
  expect(pack.numbers).toEqual({
    ...NUMBERS,
    hero_health: 90,
    flee_chance: 0.125,
    monster_defence: 0.3,
    fists: 7,
  });
  expect(warnings).toEqual([]);
});

test("a missing file falls back with a notice, or is an error with nothing to fall back on", () => {
  const files = { "armors.txt": "Mail 15 1 20" };
  const { pack, warnings } = readPack("test", files, FALLBACK);
  expect(pack.goods.map(({ name }) => name)).toEqual([
    "Ξίφος του Άρη",
    "Boar's Spear",
    "Mail",
    "Broth",
    "Dew",
    "Hail",
    "Bolt",
  ]);
  expect(warnings).toEqual(
    ["weapons", "potions", "spells", "map", "rules"].map((name) =>
      expect.stringMatching(`^${name}.txt is missing`),
    ),
  );
  expect(readPack("test", files, null)).toMatchObject({ pack: null, errors: { length: 5 } });
});

test("a folder with no pack file is an error", () => {
  expect(readPack("test", JSON.parse('{"__proto__": "x"}'), FALLBACK)).toMatchObject({
    pack: null,
    warnings: [expect.stringContaining("__proto__: passed over")],
    errors: [expect.stringContaining("no pack file")],
  });
});

test("names are cleaned and made distinct", () => {
  const long = "x".repeat(64);
  const names = ["Axe", "AXE", "Axe_2", "\u001b[31mRed\u202e", "__proto__", "constructor", long, long];
  const reading = read({ "weapons.txt": names.map((name) => `${name} 6 1 12 1`).join("\n") });
  expect(goodsOf(reading, "weapon").map(({ name }) => name)).toEqual([
    "Axe",
    "AXE 2",
    "Axe 2 2",
    "Red",
    "proto",
    "constructor",
    long,
    `${"x".repeat(61)}… 2`,
  ]);
  expect(reading.warnings).toEqual([expect.stringContaining('line 2: the name "AXE" is taken')]);
});

test("a table that is wrong on every line is told in one, and counts for nothing", () => {
  const { errors, counts } = read({ "weapons.txt": `${"Axe 6 3 12 10\n".repeat(200)}Pin 6 1 2 2` });
  expect(errors).toEqual([expect.stringContaining("lines 2, 3, 4, 5 and 195 more")]);
  expect(counts.weapons).toBe(0);
});

test("the pack's own warnings are cut to fit", () => {
  const strays = Array.from({ length: 100 }, (_, i) => [`a long name for a stray file ${i}.png`, ""]);
  const spells = ["ice", "fire", "lightning"].map((kind) => [
    `${kind}spells.txt`,
    "A 50 6 900 900 0.01\n".repeat(2),
  ]);
  const { pack, warnings } = read({
    ...Object.fromEntries([...strays, ...spells]),
    "map.txt": "nc\ncn",
    "weapons.txt": "A 50 6 900 1",
  });
  expect(warnings.length).toBeGreaterThan(20);
  expect(packSchema.parse(pack).warnings.at(-1)).toContain("more warnings");
  expect(packSchema.safeParse(read(Object.fromEntries(strays)).pack).success).toBe(true);
});

test.each([
  ["characters", "x".repeat(20_000_000), "limit"],
  ["line", " ".repeat(100_000), "limit"],
  ["lines", "x\n".repeat(50_000), "limit"],
  ["rows", "Axe 6 1 12 1\n".repeat(1001), "at most 1000 goods"],
  ["goods in all", "Axe 6 1 12 1\n".repeat(1000), "limit is 1000"],
])("input past the limit of %s is refused", (_, text, reason) => {
  expect(read({ "weapons.txt": text }).errors).toEqual([expect.stringContaining(reason)]);
});

test("a corrupted table gives a pack, or errors with line numbers", () => {
  const litter = fc.constantFrom(
    ...' \t\n\r\0,;"/#%.-_|019ecn\ud800\u001b'.split(""),
    "",
    "//",
    "1e999",
    "__proto__",
    "name",
  );
  const edits = fc.array(fc.tuple(fc.nat(1000), fc.nat(12), litter), { minLength: 1, maxLength: 6 });
  const packs = fc.constantFrom(
    CLEAN,
    headed((rows) => joined(rows, ",")),
    headed((rows) => renamed(rows, "/")),
  );
  fc.assert(
    fc.property(packs, fc.constantFrom(...Object.keys(CLEAN)), edits, (files, file, changes) => {
      const text = changes.reduce((before, [place, length, put]) => {
        const at = place % (before.length + 1);
        return before.slice(0, at) + put + before.slice(at + length);
      }, files[file]);
      const { pack, errors } = readPack("test", { [file]: text }, FALLBACK);
      expect(pack === null).toBe(errors.length > 0);
      if (pack) packSchema.parse(pack);
      for (const error of errors) expect(error).toMatch(/^\w+\.txt(?:, line \d+: | has \d+ more)/);
    }),
    { seed: 1, numRuns: 1500 },
  );
});
