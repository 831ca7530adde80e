import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test } from "vitest";
import { PAREA } from "../testing/host-process.ts";
import { Scratch } from "../testing/scratch.ts";
import { checkMatch } from "../../shared/core/testing/conformance.ts";
import { mines } from "../../shared/games/mines/game.ts";
import { minesTrial } from "../../shared/games/mines/trial.ts";

const scratch = new Scratch();
afterEach(() => scratch.clear());

const recorded = () => checkMatch(mines, minesTrial, { level: "beginner", seed: "one" }, "verify");
const firstOpen = (replay) => replay.entries.find(({ input }) => input.type === "open");

function run(command, content, ...flags) {
  const path = join(scratch.folder(), "match.json");
  writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
  return spawnSync(PAREA[0], [PAREA[1], command, path, ...flags], { encoding: "utf8" });
}

function expectRefused({ status, stdout, stderr }, words) {
  expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
  expect(stderr).toMatch(/^parea: \P{Cc}+\n$/u);
  expect(stderr).toContain(words);
}

test("an untouched replay verifies, also as an editor saves it", () => {
  const saved = `\ufeff${JSON.stringify(recorded(), null, 2).replaceAll("\n", "\r\n")}`;
  expect(run("verify", saved)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Verified: /),
    stderr: "",
  });
});

test.for([
  ["event", (entry) => (entry.events[0].seat = 31)],
  ["action", (entry) => (entry.input.x = (entry.input.x + 1) % 9)],
])("a changed %s is named by its entry", ([, change]) => {
  const replay = recorded();
  change(firstOpen(replay));
  expectRefused(run("verify", replay), `at entry ${firstOpen(replay).seq}.`);
});

test.for([
  ["another seed", (replay) => (replay.config.seed = "two"), "at entry 1."],
  ["another secret", (replay) => (replay.secret = "00".repeat(32)), "at secret."],
  ["other rules", (replay) => (replay.entries[0].version = 0), "plays back, cannot be verified"],
  [
    "other rules and a gap",
    (replay) => (replay.entries.shift(), (replay.entries[0].version = 0)),
    "does not play back",
  ],
  ["an unknown game", (replay) => (replay.game = "\u001b[2Jchess"), 'replay of "chess"'],
  ["no entries", (replay) => delete replay.entries, "replay.entries"],
])("a replay with %s exits 1 and says so", ([, change, words]) => {
  const replay = recorded();
  change(replay);
  expectRefused(run("verify", replay), words);
});

test("a cut file is not a replay", () => {
  expectRefused(run("verify", JSON.stringify(recorded()).slice(0, 400)), "not valid JSON");
});

test("inspect counts a replay, and reports a change as an error", () => {
  const replay = recorded();
  const report = () => JSON.parse(run("inspect", replay, "--json").stdout);
  expect(report()).toMatchObject({
    kind: "replay/mines",
    counts: { entries: replay.entries.length },
    errors: [],
  });
  replay.entries.pop();
  expect(report().errors).toEqual([expect.stringContaining("stop before the match ends")]);
});
