import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect } from "vitest";
import { open, test } from "../testing/fixtures.ts";
import { call } from "../testing/http.ts";
import { needs } from "../testing/programs.ts";

const BOT = join(import.meta.dirname, "../../examples/mines_bot.py");

function runBot(scratch, link) {
  const running = promisify(execFile)("python3", [BOT, link], { env: { ...process.env, no_proxy: "*" } });
  scratch.defer(() => void running.child.kill());
  return running;
}

test("the example bot makes a room and plays it to the end", async ({ host, scratch, skip }) => {
  needs(skip, "python3");
  const [, result, id] = /Result: (won|lost)\. Replay: .*\/r\/(\w+)\n$/.exec(
    (await runBot(scratch, host.url)).stdout,
  );
  const { body } = await call(host.url, "GET", `api/matches/${id}`);
  expect(body).toMatchObject({ phase: "finished", outcome: { result }, seats: [{ name: "Python" }] });
});

test("the example bot joins by an invite link, outlasts a restart, and opens only what is safe", async ({
  host,
  scratch,
  skip,
}) => {
  needs(skip, "python3");
  // Once the corner is open, each safe cell follows from a single number.
  const board = "......\n....*.\n*...*.\n......\n..*...";
  const room = await host.room({ config: { board, lives: 1 } });
  await room.act(0, open(0, 0));
  let commits = 0;
  const firstMove = Promise.withResolvers();
  host.onCommit = (commit) => commit().finally(() => ++commits === 2 && firstMove.resolve());
  const bot = runBot(scratch, `${host.url}m/${room.code}`);
  await Promise.race([firstMove.promise, bot]);
  await host.restart();
  expect((await bot).stdout).toContain("Result: won.");
});

test("the example bot says why it cannot play", async ({ host, scratch, skip }) => {
  needs(skip, "python3");
  await expect(runBot(scratch, `${host.url}m/AAAAAAAA`)).rejects.toMatchObject({
    code: 1,
    stderr: "No room here has that code.\n",
  });
});
