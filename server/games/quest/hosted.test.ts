import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect } from "vitest";
import { isSame, waysFrom } from "../../../shared/games/quest/squares.ts";
import { SHIPPED_GAMES } from "../../app/games.ts";
import { questWith } from "./hosted.ts";
import { test, TestHost } from "../../testing/fixtures.ts";
import { call } from "../../testing/http.ts";

const weaponsOf = async (room) =>
  (await room.report()).view.goods.filter(({ kind }) => kind === "weapon").map(({ name }) => name);

test("a match keeps its own copy of the host's pack", async ({ scratch }) => {
  const folder = scratch.folder();
  const packsWith = (weapons) => {
    writeFileSync(join(folder, "weapons.txt"), weapons);
    return { games: SHIPPED_GAMES, packs: [folder] };
  };
  const host = await new TestHost(scratch, packsWith("Old_Sword 10 1 20 1")).start();
  const edited = packsWith("New_Sword 10 1 20 1");
  const room = await host.room({ game: "quest" });
  expect((await room.report()).summary).toContain(basename(folder));
  // A config this long is read on a worker thread.
  const map = Array(40).fill("m".padEnd(40, "c")).join("\n");
  expect(await weaponsOf(await host.room({ game: "quest", config: { mode: "classic", map } }))).toEqual([
    "Old Sword",
  ]);

  host.options = edited;
  await host.restart();
  expect([await weaponsOf(room), await weaponsOf(await host.room({ game: "quest" }))]).toEqual([
    ["Old Sword"],
    ["New Sword"],
  ]);
});

test("an uploaded pack is read with its warnings, and a wrong one is refused with file and line", async ({
  host,
}) => {
  const room = await host.room({
    game: "quest",
    config: { pack: { files: { "Weapons.txt": "Ξίφος;10;1;20,5;2" } } },
    start: false,
  });
  await room.post(0, "settings", { config: { mode: "classic" }, keep: ["pack"] });
  expect(await weaponsOf(room)).toEqual(["Ξίφος"]);
  expect((await room.report()).warnings.join()).toContain("armors.txt");

  const refusal = async (pack) =>
    (await call(host.url, "POST", "api/matches", { body: { game: "quest", config: { pack } } })).body.error
      .message;
  expect(await refusal({ files: { "weapons.txt": "Axe 10 3 12 10" } })).toMatch(
    /weapons\.txt.*line 1.*hands/i,
  );
  expect(await refusal("../../etc")).toBe("config.pack: This host has no such pack. It has: wayfarer.");
});

/** It knows only what the first release had: a grid with a way out, and attacks. */
function releasedMove({ stage, heroes, battle, round, land, at }) {
  if (stage === "muster")
    return heroes.length > 0 ? { type: "begin" } : { type: "recruit", name: "Old", class: "warrior" };
  if (battle) {
    const target = battle.monsters.findIndex(({ health }) => health > 0);
    return { type: "choose", hero: 0, round, choice: { do: "attack", target } };
  }
  const exit = land.sites.find(({ kind }) => kind === "gate" || kind === "lair");
  const way = waysFrom(land.rows, at).find((each) => isSame(each, exit));
  return way.first ? { type: "move", direction: way.first } : { type: "visit" };
}

test.for([
  ["won", { files: { "rules.txt": "fists 5000" } }],
  ["lost", "wayfarer"],
])("a bot that sends only the released actions has %s a campaign", async ([result, pack], { host }) => {
  const room = await host.room({ game: "quest", config: { pack, seed: "released" } });
  let report = await room.report(0);
  while (report.phase === "playing") {
    await host.clock.advance(100);
    expect((await room.act(0, releasedMove(report.view))).status).toBe(200);
    report = await room.report(0);
  }
  expect(report.outcome.result).toBe(result);
});

test("only a campaign with the shipped pack is ranked", () => {
  const quest = questWith([]);
  const ranked = (config) => {
    const state = quest.initial(quest.config.parse(config));
    quest.evolve(state, { type: "ended", end: { result: "won", score: 1 } });
    return quest.outcome(state).ranked;
  };
  expect([{}, { pack: { files: { "rules.txt": "fists 999" } } }, { map: "mc" }].map(ranked)).toEqual([
    true,
    false,
    false,
  ]);
});

test("the room is told which files were taken, and when the pack's map is not played", () => {
  const quest = questWith([]);
  const pack = { files: { "Weapons.txt": "Axe 10 1 20 1", "map.txt": "mcc", "notes.txt": "" } };
  const warnings = (more) => quest.warnings(quest.config.parse({ pack, ...more }));
  expect(warnings({ mode: "classic" })[0]).toBe("Taken from the upload: map.txt, Weapons.txt.");
  expect(warnings({})[0]).toMatch(/campaign draws its own road, so the pack's map\.txt is not used/);
  expect(warnings({ mode: "classic", map: "mc" })[0]).toMatch(/map\.txt is not used, since Map is filled in/);
  expect(quest.warnings(quest.config.parse({}))).toEqual([]);
});
