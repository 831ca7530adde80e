import { mkdirSync, mkdtempSync, rmSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { packSchema } from "../../../shared/games/quest/pack/pack.ts";
import { Failure } from "../../base/failure.ts";
import { loadPack, readPackFolder, shippedPack } from "./pack-folder.ts";
import { packInspector } from "./pack-inspector.ts";

function folderOf(files) {
  const path = mkdtempSync(join(tmpdir(), "parea-pack-"));
  onTestFinished(() => rmSync(path, { recursive: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(path, name), content);
  return path;
}

test("the shipped pack is whole, and needs no warning", () => {
  expect(packSchema.parse(shippedPack()).warnings).toEqual([]);
});

test("a folder's files are decoded, and the shipped pack fills its gaps", () => {
  const pack = loadPack(folderOf({ "WEAPONS.CSV": Buffer.from("\ufeffΞίφος;6,5;1;12;1\r\n", "utf16le") }));
  expect(pack.goods).toEqual([
    { kind: "weapon", name: "Ξίφος", price: 6.5, level: 1, damage: 12, hands: 1 },
    ...shippedPack().goods.filter(({ kind }) => kind !== "weapon"),
  ]);
});

test("files that cannot be read are named, and do not fall back", () => {
  const path = folderOf({ "weapons.txt": "" });
  truncateSync(join(path, "weapons.txt"), 21 * 1024 * 1024);
  symlinkSync(join(path, "gone"), join(path, "map.txt"));
  mkdirSync(join(path, "old"));
  const { pack, errors, warnings } = readPackFolder(path);
  expect(pack).toBeNull();
  expect(errors).toEqual([
    expect.stringMatching(/^weapons.txt.*20 MB/),
    expect.stringMatching(/^map.txt.*no such file/),
  ]);
  expect(warnings.join("\n")).toContain("old/: passed over");
  expect(warnings.join("\n")).not.toContain("weapons.txt is missing");
});

test("a bad pack fails in one line that points to parea inspect", () => {
  const path = folderOf({ "weapons.txt": "Axe 6 3 12 10" });
  expect(() => loadPack(path)).toThrow(Failure);
  expect(() => loadPack(path)).toThrow(/^.*weapons.txt, line 1: hands is 10.*parea inspect.*$/);
  expect(() => loadPack(join(path, "gone"))).toThrow("no such file or folder");
  expect(() => loadPack(join(path, "weapons.txt"))).toThrow("not a folder");
});

test("the inspector counts a folder, or one file alone", async () => {
  const path = folderOf({ "weapons.txt": "Axe 6 1 12 1", "map.txt": "cmnc" });
  const map = { rows: 1, columns: 4, markets: 1, unreachable: 1 };
  expect(await packInspector.inspect(path)).toMatchObject({ kind: "pack", counts: { weapons: 1, ...map } });
  expect((await packInspector.inspect(join(path, "map.txt"))).counts).toEqual(map);
  expect(await packInspector.inspect(join(path, "weapons.txt"))).toEqual({
    kind: "pack",
    counts: { weapons: 1 },
    warnings: [],
    errors: [],
  });
});

test.each([
  ["Armory.txt", "", true],
  ["monsters.txt", "", true],
  ["swords.csv", "name,price,level,damage,hands\n", true],
  ["map.txt", "cmc\n", true],
  ["map.txt", "..*\n...\n", false],
  ["board.txt", "..*\n", false],
])("whether the inspector claims %s, starting %j: %s", (path, head, isClaimed) => {
  expect(packInspector.claims({ path, head, isFolder: false })).toBe(isClaimed);
});

test.each([
  ["fists 900", ["The pack looks trivial"]],
  ["boss_health 100000", ["The pack looks hopeless"]],
  ["fists 10", []],
])("bots try a pack with %s, and the inspector says %j", async (rules, verdicts) => {
  const { warnings } = await packInspector.inspect(folderOf({ "rules.txt": rules }));
  expect(warnings.flatMap((warning) => /^The pack looks \w+/.exec(warning) ?? [])).toEqual(verdicts);
});
