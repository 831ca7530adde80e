import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterEach, expect, test } from "vitest";
import { readTathamId } from "../../../shared/games/mines/formats/tatham.ts";
import { PAREA } from "../../testing/host-process.ts";
import { Scratch } from "../../testing/scratch.ts";

const scratch = new Scratch();
afterEach(() => scratch.clear());

const parea = (cwd, line) => spawnSync(PAREA[0], [PAREA[1], ...line.split(" ")], { cwd, encoding: "utf8" });
const oneLine = (words) => expect.stringMatching(new RegExp(`^parea: \\P{Cc}*${words}\\P{Cc}*\\n$`, "u"));
const MBF = Buffer.from("0808000a0303040307030104030606060706000706070707", "hex");

function folderWith(files) {
  const folder = scratch.folder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

test.for(["mines", "generate", "inspect", "convert", "verify"])("%s has --help", (command) => {
  expect(parea(".", `${command} --help`)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`Usage: parea ${command}`),
  });
});

test.for([
  ["generate 9x9", 2, "Give WxH/N"],
  ["generate 5x5/25", 2, "at most 24 mines"],
  ["generate 9x9/10 --count 0", 2, "whole number from 1"],
  ["convert a.mbf a.avf", 2, "must end in one of"],
  ["generate 30x16/400 --no-guess --seed a", 1, "needs no guess"],
  ["inspect \u001b[2Jgone", 1, "gone cannot be read: there is no such file"],
  ["inspect huge", 1, "limit of 20 MB"],
  ["mines --board seed.id", 1, "seed.id: .*only a seed"],
  ["convert a.mbf gone/a.id", 1, "cannot be written"],
])("%j exits %i with one line", ([line, status, words]) => {
  const folder = folderWith({ "a.mbf": MBF, "seed.id": "9x9n10#1", huge: "" });
  truncateSync(join(folder, "huge"), 21 * 1024 * 1024);
  expect(parea(folder, line)).toMatchObject({ status, stdout: "", stderr: oneLine(words) });
});

test("inspect reports a board's counts, or its errors", () => {
  const folder = folderWith({ "a.mbf": MBF, "cut.mbf": MBF.subarray(0, 9) });
  expect(JSON.parse(parea(folder, "inspect a.mbf --json").stdout)).toEqual({
    kind: "board/mbf",
    counts: { width: 8, height: 8, mines: 10, threeBV: 28, openings: 1 },
    warnings: [],
    errors: [],
  });
  expect(parea(folder, "inspect a.mbf")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("threeBV: 28\n"),
  });
  const cut = parea(folder, "inspect cut.mbf --json");
  expect(cut).toMatchObject({ status: 1, stderr: oneLine("takes 24 bytes") });
  expect(JSON.parse(cut.stdout).errors).toHaveLength(1);
});

test("convert writes the board, warns of a lost start cell, and leaves a file alone when it refuses", () => {
  const files = { "a.mbf": MBF, "start.id": "3x3:1,1,u808", "wide.txt": "*".padEnd(256, ".") };
  const folder = folderWith(files);
  expect(parea(folder, "convert a.mbf b.ID")).toMatchObject({ status: 0, stderr: "" });
  expect(readFileSync(join(folder, "b.ID"), "utf8")).toBe("8x8:u0000001940001383\n");
  expect(parea(folder, "convert start.id c.txt")).toMatchObject({
    status: 0,
    stderr: oneLine("start cell is lost"),
  });
  expect(readFileSync(join(folder, "c.txt"), "utf8")).toBe("*..\n...\n..*\n");
  expect(parea(folder, "convert wide.txt a.mbf")).toMatchObject({
    status: 1,
    stderr: oneLine("at most 255×255"),
  });
  expect(readFileSync(join(folder, "a.mbf"))).toEqual(MBF);
  expect(readdirSync(folder)).toHaveLength(5);
});

test.for(["", " --no-guess"])("generate%s prints different boards, the same ones for a seed", (flag) => {
  const run = () => parea(".", `generate 9x9/10 --count 3 --seed a${flag}`);
  const { stdout, stderr } = run();
  expect(stderr).toBe("");
  expect(stdout).toMatch(/^(?:9x9:\d,\d,u[0-9a-f]{21}\n){3}$/);
  expect([...new Set(stdout.trim().split("\n"))].map((id) => readTathamId(id).mines.length)).toEqual([
    10, 10, 10,
  ]);
  expect(run().stdout).toBe(stdout);
});

test("generate ends quietly when its reader goes", async () => {
  const child = spawn(PAREA[0], [PAREA[1], "generate", "9x9/10", "--count", "1000000000"]);
  scratch.defer(() => child.kill());
  child.stdout.once("data", () => child.stdout.destroy());
  expect(await Promise.all([once(child, "exit"), text(child.stderr)])).toEqual([[0, null], ""]);
});
