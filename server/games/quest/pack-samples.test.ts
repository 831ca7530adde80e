// Sister games' packs. They are not ours to ship, so this runs only where they lie beside the checkout.
import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { readPack } from "../../../shared/games/quest/pack/read-pack.ts";
import { readPackFolder, shippedPack } from "./pack-folder.ts";

const SAMPLES = join(import.meta.dirname, "../../../../shared/samples/quest");
const LIST = join(SAMPLES, "expected.json");
const samples = existsSync(LIST) ? JSON.parse(readFileSync(LIST, "utf8")) : [];

if (samples.length === 0)
  test.skip("sister games' packs: skipped, as ../shared/samples/quest is absent", () => {});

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
  "athens/armors.txt": ({ price, level, defence }) => ({ kind: "armor", price, level, share: defence / 100 }),
  "boston/Weaponry.txt": (row) => ({
    kind: "weapon",
    price: row.cost,
    level: row.level,
    damage: row.damage,
    hands: row["required hands"],
  }),
  "boston/FireSpells.txt": bostonSpell("fire"),
  "boston/IceSpells.txt": bostonSpell("ice"),
  "boston/LightningSpells.txt": bostonSpell("lightning"),
};
const REFUSED = {
  "athens/weapons.txt": /line 1: hands is 10: if the columns are in another order, add a header/,
  "athens/potions.txt": /line 1: fraction is "strength": .*add a header/,
  "athens/firespells.txt": /line 1: it has 8 columns.*add a header/,
  "athens/icespells.txt": /line 1: it has 8 columns.*add a header/,
  "athens/lightingspells.txt": /line 1: it has 8 columns.*add a header/,
  "boston/Armory.txt": /line 2: .*"damage reduction".* is 200.*from 0 to 100/,
  "boston/Potions.txt": /line 2: .*"attribute increase".* is 100.*from 0 to 1/,
};

function expectGoods({ file, rows, firstRow }, header, first) {
  const text = header + readFileSync(join(SAMPLES, file), "utf8");
  const { pack } = readPack("sample", { [basename(file)]: text }, { ...shippedPack(), goods: [] });
  expect(pack.goods).toHaveLength(rows);
  expect(pack.goods[0]).toMatchObject({
    name: (firstRow.name ?? firstRow.Name).replaceAll("_", " "),
    ...first,
  });
}

for (const sample of samples) {
  const { file, firstRow, columns } = sample;
  const about = (kind) =>
    readPackFolder(join(SAMPLES, dirname(file)))[kind].filter((line) => line.includes(basename(file)));

  if (file in READ) {
    test(`${file} is read, with a warning about its scale`, () => {
      expectGoods(sample, "", READ[file](firstRow));
      expect(about("warnings").join("\n")).toContain("another game's");
    });
  } else if (file in REFUSED) {
    test(`${file} is refused in a line or two, with the reason`, () => {
      expect(about("errors")[0]).toMatch(REFUSED[file]);
      expect(about("errors").length).toBeLessThanOrEqual(2);
    });
  } else {
    test(`${file} is named as passed over`, () => {
      expect(about("warnings")).toEqual([expect.stringMatching(/passed over, as .*(heroes|monsters)/)]);
    });
  }

  if (/^athens\/(weapons|.*spells)/.test(file)) {
    test(`${file} is cured by the header that its error asks for`, () => {
      const { price, level, damage, hands, damageMin, mana, effect } = firstRow;
      const rest = hands ? { damage, hands } : { damage: damageMin, mana, reduction: effect };
      expectGoods(sample, `${columns.join(" ")}\n`, { price, level, ...rest });
    });
  }
}
