// The three ways to get Parea, and a game of one's own made with it. Slow, and in need of the npm registry.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { startCluster } from "../server/testing/cluster.ts";
import { HostProcess, ROOT } from "../server/testing/host-process.ts";
import { HttpRoom } from "../server/testing/http.ts";
import { open, startWithBoard } from "./support/board.ts";
import { applyBlock, blocksOf } from "./support/guide.ts";
import { env, installed, run, serving, shell, test } from "./support/installs.ts";
import { expect } from "./support/test.ts";

async function playsOn(scratch, player, cwd, command) {
  const host = await new HostProcess(scratch, { cwd, env, command }).start();
  await expect.poll(() => host.stdout).toContain("█");
  const ada = await player("Ada");
  await ada.makeRoom(host.url);
  await startWithBoard(ada, ["*..", "...", "..."]);
  await open(ada, 2, 2);
  await expect(ada.page.getByText("Board cleared!")).toBeVisible();
  await ada.page.close();
  await host.stop("SIGINT");
  expect(host.stdout).toContain("Stopped. Every move is saved.");
}

const isDrawn = ({ page }) => expect(page.locator('.scene[style*="--unit"] canvas')).toBeVisible();
const purses = ({ page }) => page.locator(".purse b");

/** Everyone keeps stealing until somebody has won, and then sees the replay verified. */
async function robToTheEnd(players) {
  await expect(async () => {
    for (const { page } of players) await page.keyboard.press("s");
    expect(await players[0].page.getByRole("heading", { name: /wins!$/ }).count()).toBe(1);
  }).toPass({ intervals: [100] });
  for (const { page } of players) await expect(page.getByText("✓ Verified replay")).toBeVisible();
}

/** Whoever's turn it is steals, until somebody has won. */
async function robOverHttp(room) {
  for (let report = await room.report(); report.phase === "playing"; report = await room.report()) {
    const { thieves, turn } = report.view;
    expect(JSON.stringify(report)).not.toContain("wakesAt");
    expect((await room.act(thieves[turn % thieves.length].seat, { type: "steal", turn })).status).toBe(200);
  }
}

test("`npm start` alone serves a fresh clone", async ({ scratch, player, clone }) => {
  const [start, named] = blocksOf("docs/play.md").map(({ code }) => code.trim().split(" "));
  await playsOn(scratch, player, clone, [...start, "--"]);
  await new HostProcess(scratch, { cwd: clone, env, command: named }).start();
  expect(run(clone, "git", "status", "--porcelain")).toBe("");
  // The README's other command is the one that CI runs first.
  expect(blocksOf("README.md")[0].code.replaceAll(/ *#.*/g, "")).toBe("npm start\nnpm test\n");
});

test("`npx parea host` serves its tarball", async ({ scratch, player, fromTarball }) => {
  await playsOn(scratch, player, fromTarball, ["npx", "parea", "host"]);
});

test("an install from a git URL serves, and gives a new game that same Parea", async ({
  scratch,
  player,
}) => {
  const folder = installed(scratch, `git+${pathToFileURL(ROOT).href}`);
  await playsOn(scratch, player, folder, ["npx", "parea", "host"]);

  run(folder, "npx", "parea", "new", "dice", "--no-install");
  const { dependencies } = JSON.parse(readFileSync(join(folder, "dice/package.json"), "utf8"));
  const tarball = dependencies.parea.replace("file:", "");
  run(join(folder, "dice"), "tar", "-xzf", tarball);
  run(folder, "diff", "-r", "-x", "package.json", "-x", "node_modules", "dice/package", "node_modules/parea");
});

test("a project that the release made passes its tests and plays, unchanged", async ({
  scratch,
  player,
  releasedProject,
}) => {
  // Its `npm test` checks the types too.
  expect(shell(releasedProject, "npm test")).toEqual({
    status: 0,
    output: expect.stringMatching(/pass 2\b/),
  });

  const host = await serving(scratch, releasedProject, "npm start");
  const ada = await player("Ada");
  await ada.makeRoom(host.url, "Old Dice");
  await ada.page.getByLabel("Goal").fill("10");
  await ada.press("Start");
  await isDrawn(ada);
  await ada.press(/^Steal/);
  await expect(purses(ada)).toHaveText([/^[1-6]$/]);
  await robToTheEnd([ada]);
});

test.describe("a game made from the tarball", () => {
  test("passes its tests", ({ made }) => {
    expect(made, made.output).toMatchObject({ status: 0 });
    expect(made.output).toMatch(/pass 6\b/);
  });

  for (const [mistake, right, wrong, advice] of [
    [
      "its secret in the view",
      "return { goal, thieves, turn, roll, noise };",
      "return state;",
      /view gives a secret away: leave it out in view \(at "wakesAt"\)/,
    ],
    [
      "its secret in an event",
      'return { type: "slept" };',
      "return event;",
      /event gives a secret away: leave it out in reveal \(at "wakesAt"\)/,
    ],
    [
      "Math.random",
      "turn.random().between(1, 6)",
      "Math.ceil(Math.random() * 6)",
      /Take chance from turn\.random\(\)[^]*rules\.ts:\d+/,
    ],
  ]) {
    test(`fails its tests with ${mistake}, and says what to mend`, ({ project }) => {
      const path = join(project, "src/rules.ts");
      writeFileSync(path, readFileSync(path, "utf8").replace(right, wrong));
      expect(shell(project, "npm test")).toEqual({ status: 1, output: expect.stringMatching(advice) });
    });
  }

  test("is played in two browsers, through a crash, to a verified replay", async ({
    scratch,
    player,
    made,
  }) => {
    const host = await serving(scratch, made.folder, "npm start");
    const [ada, zoe, eve] = [await player("Ada"), await player("Ζωή", "phone"), await player("Eve")];
    for (const each of [ada, zoe]) each.expectsNetworkErrors = true;
    const link = await ada.makeRoom(host.url, "Dragon Dice");
    await zoe.join(link);
    await ada.press("Add a bot");
    await ada.page.getByLabel("Goal").fill("10");
    await ada.press("Start");
    for (const each of [ada, zoe]) await isDrawn(each);
    expect((await new AxeBuilder({ page: ada.page }).analyze()).violations).toEqual([]);

    await ada.page.keyboard.press("s");
    await expect(zoe.page.getByText(/^Ada rolled [1-6]\./)).toBeVisible();
    const gold = await purses(zoe).allTextContents();
    await host.stop("SIGKILL");
    await host.start();
    await zoe.page.reload();
    await expect(purses(zoe)).toHaveText(gold);
    await eve.page.goto(link);
    await eve.press(/watch/i);
    await expect(purses(eve)).toHaveText(gold);
    await expect(eve.button(/^Steal/)).toBeHidden();
    await eve.page.close();

    await ada.isOnline();
    await ada.page.keyboard.press("p");
    await expect(zoe.page.getByText("Your turn.")).toBeVisible();
    await zoe.press(/^Steal/);
    await expect(purses(ada).nth(1)).toHaveText(/^[1-6]$/);
    await robToTheEnd([ada, zoe]);

    await ada.page.goto(await ada.page.getByRole("link", { name: "Watch the replay" }).getAttribute("href"));
    await isDrawn(ada);
  });

  test("is played over HTTP on a cluster that loses a process, and `parea verify` takes its replay", async ({
    scratch,
    project,
  }) => {
    const command = ["env", "-C", project, process.execPath, "node_modules/parea/bin/parea.js"];
    const { processes } = await startCluster({ scratch, skip: (...why) => test.skip(...why) }, { command });
    const room = await HttpRoom.make(processes[0].url, {
      game: "dragon-dice",
      config: { goal: 10 },
      names: ["Ada", "Bo"],
    });
    await room.act(0, { type: "steal", turn: 0 });
    const { view } = await room.report();
    await processes[0].stop("SIGKILL");
    room.url = processes[1].url;
    await expect.poll(async () => (await room.report()).view).toEqual(view);
    await robOverHttp(room);

    writeFileSync(join(project, "replay.json"), (await room.get(null, "/replay")).text);
    expect(run(project, "npx", "parea", "verify", "replay.json")).toMatch(
      /^Verified: Dragon Dice, 2 players/,
    );
  });

  test("follows the guide and the reference as they are written", async ({ scratch, player, project }) => {
    const [, ...guide] = blocksOf("docs/your-own-game.md");
    const ada = await player("Ada");
    ada.expectsNetworkErrors = true;
    let dev;
    let failure;
    for (const block of [...guide, ...blocksOf("docs/reference/api.md")]) {
      const line = block.code.trim();
      if (line === "npm run dev") {
        dev = await serving(scratch, project, line);
        await ada.makeRoom(dev.url, "Dragon Dice");
        await ada.press("Start");
        await ada.press(/^Steal/);
        await expect(purses(ada)).toHaveText([/[1-6]/]);
      } else if (line === "npm start") {
        await (await serving(scratch, project, line)).stop();
      } else if (block.language === "sh") {
        const { status, output } = shell(project, line);
        expect(status, output).toBe(0);
      } else if (block.language === "text") {
        expect(failure).toEqual({ status: 1, output: expect.stringContaining(line) });
      } else if (block.fails) {
        // The edits so far have reached the open page by themselves, and its match has gone on.
        await expect(ada.button(/^Lullaby/)).toBeVisible({ timeout: 120_000 });
        await expect(purses(ada)).toHaveText([/[1-6]/]);
        await dev.stop("SIGINT");
        const undo = applyBlock(project, block);
        failure = shell(project, "npm test");
        undo();
      } else {
        applyBlock(project, block);
      }
    }

    const { status, output } = shell(project, "npm test");
    expect(status, output).toBe(0);
    expect(output).toMatch(/pass 11\b/);
    const bo = await player("Bo");
    await bo.makeRoom((await serving(scratch, project, "npm start")).url, "Race");
    await bo.press("Start");
    await isDrawn(bo);
    for (let step = 0; step < 3; step++) await bo.press("Step");
    await expect(bo.page.getByText("✓ Verified replay")).toBeVisible();
  });
});
