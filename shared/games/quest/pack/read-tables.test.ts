import fc from "fast-check";
import { expect, test } from "vitest";
import { PACK_WITH_TABLES } from "../testing/small-tables.ts";
import { packSchema } from "./pack.ts";
import { readPack } from "./read-pack.ts";

const WARDENS = [1, 2, 3]
  .map((region) => `Warden ${region} | spirit guardian | ${region} | 50 | 0 | 0 |\n- Poke | foe | strike 10`)
  .join("\n");
const CLEAN = {
  "bestiary.txt": `Δράκος | dragon | 1 | 90 | 10 | 5 | Break it, or guard.\n- Breath | foes | blast 130, slow\n${WARDENS}`,
  "skills.txt": "Shield Bash | warrior | 1 | 20 | foe | strike 100, stun",
  "events.txt": "Well | event | Deep; and dark.\n- Dive | health -30, rubles 55\n- Walk on |",
};
const read = (files) => readPack("test", files, PACK_WITH_TABLES);
const changed = (change) =>
  Object.fromEntries(Object.entries(CLEAN).map(([file, text]) => [file, change(text)]));

test("monsters, skills and events are read with their moves and options", () => {
  const { pack, counts } = read(CLEAN);
  expect(counts).toMatchObject({ monsters: 4, skills: 1, events: 1 });
  expect(pack.tables.breeds[0]).toEqual({
    name: "Δράκος",
    family: "dragon",
    region: 1,
    isGuardian: false,
    health: 90,
    defence: 10,
    dodge: 5,
    trick: "Break it, or guard.",
    moves: [{ name: "Breath", aim: "foes", effects: { blast: 130, slow: 1 } }],
  });
  expect(pack.tables.skills).toEqual([
    {
      name: "Shield Bash",
      class: "warrior",
      level: 1,
      mana: 20,
      aim: "foe",
      effects: { strike: 100, stun: 1 },
    },
  ]);
  expect(pack.tables.events[0].options).toEqual([
    { name: "Dive", gives: { health: -30, rubles: 55 } },
    { name: "Walk on", gives: {} },
  ]);
});

test.each(
  Object.entries({
    "CRLF and a byte-order mark": (text) => `\ufeff${text.replaceAll("\n", "\r\n")}\r\n`,
    "blank lines and indents": (text) => text.replaceAll("\n", "\n\n  "),
    "a title and a header": (text) => `Our tables\nName | and | so on\n${text}`,
    comments: (text) => `# a | b\n${text.replaceAll("\n", " # a note\n")}\n// The end`,
    tabs: (text) => text.replaceAll(/ \| ?/g, "\t"),
    "quoted cells and commas": (text) => text.replaceAll(/^(.*)$/gm, '"$1"').replaceAll(/ \| ?/g, '","'),
    "a Markdown table's bars": (text) => `|---|---|\n${text.replaceAll(/^(.*)$/gm, "| $1 |")}`,
    "a word processor's dashes": (text) => text.replaceAll("\n-", "\n–").replace("-30", "−30"),
    "words in upper case": (text) =>
      text.replaceAll(/\b(?:dragon|foes?|strike|event)\b/g, (word) => word.toUpperCase()),
  }),
)("they read the same with %s", (_, change) => {
  expect(read(changed(change))).toEqual(read(CLEAN));
});

test.each([
  ["bestiary.txt", "| dragon |", "| wyrm |", 'line 1: family is "wyrm": write one of dragon'],
  [
    "bestiary.txt",
    "| 90 | 10 |",
    "| 90 | 95 |",
    'line 1: defence is "95": write a whole number from 0 to 90',
  ],
  ["bestiary.txt", "| 90 | 10 |", "|", "line 1: 7 cells are expected, not 5"],
  ["bestiary.txt", "blast 130", "blats 130", 'line 2: effect is "blats"'],
  ["bestiary.txt", "130, slow", "130 slow", 'line 2: blast is "130 slow"'],
  ["bestiary.txt", "slow", "slow 2", "line 2: slow takes no amount"],
  ["bestiary.txt", "slow", "blast 5", "line 2: blast is given twice"],
  ["bestiary.txt", "\n- Breath | foes | blast 130, slow", "", "line 1: a monster has 1 to 12 moves"],
  ["bestiary.txt", "guardian | 2", "guardian | 1", "a campaign needs a guardian of region 2"],
  ["skills.txt", "warrior | 1", "warrior | 6", 'line 1: level is "6"'],
  ["skills.txt", "stun", "steal 5", "line 1: steal, vanish and weakest are for monsters only"],
  ["skills.txt", "Shield", "- Shield", "line 1: a line with a dash belongs under a row"],
  ["events.txt", "Walk on |", "Pay | rubles -5", "line 3: the last option must be open to every party"],
  ["events.txt", "\n- Walk on |", "", "line 1: an event has 2 to 4 options"],
  ["events.txt", "rubles 55", "experience -5", "line 2: experience cannot be taken away"],
])("%s is refused when %j becomes %j", (file, from, to, reason) => {
  const { pack, errors } = read({ [file]: CLEAN[file].replace(from, to) });
  expect([pack, errors]).toEqual([null, [expect.stringContaining(reason)]]);
  expect(errors[0].startsWith(file)).toBe(true);
});

test("a pack of goods alone gets the shipped tables, and one table replaces only its own", () => {
  const { tables } = PACK_WITH_TABLES;
  expect(read({ "weapons.txt": "Axe 6 1 12 1" }).pack.tables).toEqual(tables);
  expect(read({ "skills.txt": CLEAN["skills.txt"] }).pack.tables).toEqual({
    ...tables,
    skills: [expect.objectContaining({ name: "Shield Bash" })],
  });
});

test("a first row with no cells is not taken for a title in silence", () => {
  const { warnings } = read({ "skills.txt": `Jab warrior 1 20 foe strike 9\n${CLEAN["skills.txt"]}` });
  expect(warnings[0]).toMatch(/^skills.txt, line 1: "Jab.*is taken for a title/);
});

test("another game's file of the same name is passed over with a warning", () => {
  const { pack, warnings } = read({ "skills.txt": "Fireball 20 3" });
  expect(pack.tables).toEqual(PACK_WITH_TABLES.tables);
  expect(warnings[0]).toMatch(/^skills.txt: passed over/);
});

test("a corrupted table gives a pack that its schema takes, or errors that name the file", () => {
  const litter = fc.constantFrom(..." \t\n|,-#%019".split(""), "", "1e999", "__proto__", "stun");
  const edits = fc.array(fc.tuple(fc.nat(300), fc.nat(8), litter), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(fc.constantFrom(...Object.keys(CLEAN)), edits, (file, changes) => {
      const text = changes.reduce((before, [place, length, put]) => {
        const at = place % (before.length + 1);
        return before.slice(0, at) + put + before.slice(at + length);
      }, CLEAN[file]);
      const { pack, errors } = read({ [file]: text });
      expect(pack === null).toBe(errors.length > 0);
      if (pack) packSchema.parse(pack);
      for (const error of errors) expect(error.startsWith(file)).toBe(true);
    }),
    { seed: 1, numRuns: 600 },
  );
});
