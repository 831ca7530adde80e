import { spawnSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { checkMatch } from "../../../shared/core/testing/conformance.ts";
import { quest } from "../../../shared/games/quest/game.ts";
import { SMALL_PACK } from "../../../shared/games/quest/testing/small-pack.ts";
import { questTrial } from "../../../shared/games/quest/trial.ts";
import { test } from "../../testing/fixtures.ts";
import { PAREA } from "../../testing/host-process.ts";

const parea = (args, ...lines) =>
  spawnSync(PAREA[0], [PAREA[1], ...args], { encoding: "utf8", input: lines.join("\r\n") });

function packIn(scratch, files) {
  const folder = scratch.folder();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

const PACK = { "weapons.txt": "Ξίφος 40 1 100 2", "map.txt": "m c c", "rules.txt": "monster_dodge 0" };

test("heroes shop by number or by name in any case, and the quest is saved and offered again", ({
  scratch,
}) => {
  const args = ["quest", "--data", scratch.folder(), "--pack", packIn(scratch, PACK), "--seed", "console"];
  const first = parea(
    args,
    "1",
    "Ada",
    "SORCERER",
    "\u001b[31mΖωή",
    "set out",
    "99",
    "buy",
    "ΖΩΗ",
    "ξιφοσ",
    "equip",
    "2",
    "1",
    "up",
    "quit",
  );
  expect(first.status).toBe(0);
  expect(first.stdout).toMatch(
    /Type a number from 1 to \d+.*Ζωή buys Ξίφος for 40 rubles\..*Ζωή equips Ξίφος\..*The way is blocked\..*Saved in/s,
  );
  expect(first.stdout).not.toContain("\u001b");

  const second = parea(args, "continue", "inventory");
  expect([second.status, second.stdout]).toEqual([
    0,
    expect.stringMatching(/Continue \(Ada, Ζωή\).*Ζωή: 60 rubles\n- Ξίφος .*equipped/s),
  ]);
  parea(args, "new");
  expect(readdirSync(args[2])).toHaveLength(2);
});

test("a battle reports each blow, and a look at the stats costs no turn", ({ scratch }) => {
  const args = ["quest", "--data", scratch.folder(), "--pack", packIn(scratch, PACK), "--seed", "console"];
  // In battle a step is no answer and is asked again, so these walk until the first one starts.
  const walk = Array.from({ length: 12 }, () => ["right", "left"]).flat();
  const { stdout } = parea(
    args,
    "warrior",
    "Ada",
    "set out",
    "buy",
    "1",
    "equip",
    "1",
    "right",
    ...walk,
    "stats",
    "attack",
    "1",
  );
  expect(stdout).toMatch(
    /Battle, round 1\..*health 70\/70, damage.*Ada attacks the \w+ for 1\d\d\. It falls\.\nVictory!\nAda gains 25 experience and 15 rubles\./s,
  );
});

test("a campaign is played with a pack's own skills and monsters, whose intents are told", ({ scratch }) => {
  const guardians = [1, 2, 3].map(
    (n) => `Warden | spirit guardian | ${n} | 50 | 0 | 0 |\n- Poke | foe | strike 9`,
  );
  const pack = packIn(scratch, {
    "bestiary.txt": ["Toad | dragon | 1 | 900 | 0 | 0 |\n- Belch | foes | blast 99, slow", ...guardians].join(
      "\n",
    ),
    "skills.txt": "Thump | warrior | 1 | 5 | foe | strike 100, stun",
  });
  const args = ["quest", "--mode", "campaign", "--data", scratch.folder(), "--pack", pack];
  const { stdout } = parea(args, "warrior", "Ada", "set out", "thump", "1", "thump", "toad");
  expect(stdout).toMatch(
    /Ada learns Thump\..*Intends Belch\. All foes: \d+ magic damage.*its move is broken.*Toad's Belch is broken\./s,
  );
});

test("a wrong pack stops the game with its file and line, and inspect counts a good one", ({ scratch }) => {
  const wrong = packIn(scratch, { "weapons.txt": "Axe 10 3 12 10" });
  expect(parea(["quest", "--pack", wrong])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^parea: .*weapons\.txt.*hands is 10.*\n$/),
  });
  const report = JSON.parse(parea(["inspect", packIn(scratch, PACK), "--json"]).stdout);
  expect(report).toMatchObject({
    kind: "pack",
    counts: { weapons: 1, rows: 1, columns: 3, markets: 1, unreachable: 0 },
    errors: [],
  });
});

test("any game can be simulated, and an unknown one is bad usage", () => {
  expect(
    parea(["simulate", "mines", "--games", "3", "--config", '{"width":5,"height":5,"mines":24}']).stdout,
  ).toContain("winRate: 1\n");
  expect(parea(["simulate", "chess"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("mines, quest"),
  });
});

test("`parea verify` takes a Quest replay, and names a blow that was changed", ({ scratch }) => {
  const replay = checkMatch(quest, questTrial, { pack: SMALL_PACK }, "verify");
  const verify = () =>
    parea(["verify", join(packIn(scratch, { "replay.json": JSON.stringify(replay) }), "replay.json")]);
  expect(verify().status).toBe(0);
  const entry = replay.entries.find(({ events }) => events.some(({ type }) => type === "struck"));
  entry.events.find(({ type }) => type === "struck").damage = 999;
  expect(verify()).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(new RegExp(`entry ${entry.seq}.*damage`)),
  });
});
