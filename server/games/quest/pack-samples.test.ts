// Sister games' packs. They are not ours to ship, so this runs only where they lie beside the checkout.
import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { readPack } from "../../../shared/games/quest/pack/read-pack.ts";
import { QuestSimulation } from "../../../shared/games/quest/simulation.ts";
import { readPackFolder, shippedPack } from "./pack-folder.ts";

const SAMPLES = join(import.meta.dirname, "../../../../shared/samples/quest");
const LIST = join(SAMPLES, "expected.json");
const samples = existsSync(LIST) ? JSON.parse(readFileSync(LIST, "utf8")) : [];

if (samples.length === 0)
  test.skip("sister games' packs: skipped, as ../shared/samples/quest is absent", () => {});

const athensSpell = (element) => (row) => ({
  kind: "spell",
  element,
  price: row.price,
  level: row.level,
  damage: row.damageMin,
  mana: row.mana,
  reduction: row.effect,
});

const bostonSpell = (element) => (row) => ({
  kind: "spell",
  element,
  price: row.cost,
  level: row["required level"],
  damage: row.damage,
  mana: row["mana cost"],
});

/** The first good of each table that is read, from its first row in expected.json. */
const READ = {
  "athens/weapons.txt": ({ price, level, hands, damage }) => ({
    kind: "weapon",
    price,
    level,
    hands,
    damage,
  }),
  "athens/armors.txt": ({ price, level, defence }) => ({ kind: "armor", price, level, share: defence / 100 }),
  "athens/potions.txt": ({ price, attribute, increase }) => ({
    price,
    stat: attribute,
    boost: increase / 100,
  }),
  "athens/firespells.txt": athensSpell("fire"),
  "athens/icespells.txt": athensSpell("ice"),
  "athens/lightingspells.txt": athensSpell("lightning"),
  "boston/Weaponry.txt": (row) => ({
    kind: "weapon",
    price: row.cost,
    level: row.level,
    damage: row.damage,
    hands: row["required hands"],
  }),
  // The best armor has 1,500 points, and stops half.
  "boston/Armory.txt": (row) => ({
    price: row.cost,
    share: expect.closeTo(row["damage reduction"] / 3000, 3),
  }),
  "boston/FireSpells.txt": bostonSpell("fire"),
  "boston/IceSpells.txt": bostonSpell("ice"),
  "boston/LightningSpells.txt": bostonSpell("lightning"),
};

for (const { file, rows, firstRow } of samples) {
  const warnings = () =>
    readPackFolder(join(SAMPLES, dirname(file))).warnings.filter((line) => line.includes(basename(file)));
  const goods = () => {
    const files = { [basename(file)]: readFileSync(join(SAMPLES, file), "utf8") };
    return readPack("sample", files, { ...shippedPack(), goods: [] }).pack.goods;
  };

  if (file in READ) {
    test(`${file} is read whole, with a warning about its order or its scale`, () => {
      expect(goods()).toHaveLength(rows);
      expect(goods()[0]).toMatchObject({
        name: (firstRow.name ?? firstRow.Name).replaceAll("_", " "),
        ...READ[file](firstRow),
      });
      expect(warnings().join("\n")).toMatch(/another game's|only one order/);
    });
  } else if (file === "boston/Potions.txt") {
    test(`${file} is read without the potions that Quest has no use for`, () => {
      expect(goods().map(({ stat }) => stat)).toEqual(["strength", "agility"]);
      expect(warnings()).toEqual([expect.stringContaining("is left out"), expect.stringContaining("scaled")]);
    });
  } else {
    test(`${file} is named as passed over`, () => {
      expect(warnings()).toEqual([expect.stringMatching(/passed over, as .*(heroes|monsters)/)]);
    });
  }
}

for (const folder of new Set(samples.map(({ file }) => dirname(file)))) {
  test(`bots play a campaign with ${String(folder)} to its end, and buy its goods`, () => {
    const { pack } = readPackFolder(join(SAMPLES, folder));
    const trials = { config: { mode: "campaign", pack }, players: 3, strength: "strong" };
    const { end, heroes } = new QuestSimulation(trials).play("sample");
    expect(end.result).toMatch(/^(?:won|lost)$/);
    expect(heroes.flatMap(({ owned }) => owned)).not.toEqual([]);
  });
}
