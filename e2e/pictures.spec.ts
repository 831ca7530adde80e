// `npm run pictures` plays real games and saves the pictures that the docs show. More go to test-results/.
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { HostProcess, ROOT } from "../server/testing/host-process.ts";
import { click, flag, geometry, open, pointOf, rows, startWithBoard } from "./support/board.ts";
import { enterCommons, placeOf, pointAt } from "./support/commons.ts";
import { Film } from "./support/film.ts";
import { homeIn, isUnderWay, preyIn, roam, stickOf } from "./support/lanterns.ts";
import { ballot, fightOn, makeHero, pickSkill, sceneOf } from "./support/quest.ts";
import { expect, test } from "./support/test.ts";

const BOARD = [
  "..*...*....*...*....",
  "*....*....*.......*.",
  "..*.......*...*.....",
  "....*...........*..*",
  ".*..............*...",
  "...*.........*......",
  "*..*.........*...*..",
  ".....*..........*..*",
  "..*...*...*.........",
  ".*......*...*..*..*.",
  "....*.*....*.....*..",
  "*........*....*.....",
];

const shoot = ({ page }, path) =>
  page.screenshot({ path: path.includes("/") ? path : `test-results/pictures/${path}.png` });

test("Minesweeper", async ({ host, player }) => {
  const [otter, heron, fox] = [await player("Otter"), await player("Heron", "phone"), await player("Fox")];
  const link = await otter.makeRoom(host.lanUrl);
  await heron.page.goto(link);
  await expect(heron.button("Join the game")).toBeVisible();
  await shoot(heron, "phone-join");
  await heron.join();
  await fox.join(link);
  await shoot(otter, "laptop-waiting");
  await shoot(heron, "phone-waiting");

  await startWithBoard(otter, BOARD);
  await heron.press("Show the whole board");
  await open(otter, 8, 5);
  for (const [who, cells] of [
    [
      otter,
      [
        [4, 3],
        [3, 5],
        [3, 6],
        [5, 1],
        [5, 7],
      ],
    ],
    [
      heron,
      [
        [10, 2],
        [10, 1],
        [14, 2],
        [6, 8],
      ],
    ],
    [
      fox,
      [
        [13, 5],
        [13, 6],
        [10, 8],
        [8, 9],
      ],
    ],
  ]) {
    for (const [x, y] of cells) await flag(who, x, y);
  }
  for (const [who, x, y] of [
    [fox, 14, 7],
    [fox, 14, 4],
    [fox, 15, 5],
    [heron, 8, 1],
    [heron, 12, 2],
    [otter, 3, 4],
    [otter, 4, 7],
  ]) {
    if ((await rows(who))[y][x] === ".") await open(who, x, y);
  }
  await fox.say("I'll take the right side");
  await otter.say("careful, that corner looks like a 50/50");
  await open(fox, 16, 7);
  await fox.say("…oops. Sorry!");
  await expect(otter.page.locator(".notices p")).toBeHidden();
  await click(heron, 13, 1);
  const at = await pointOf(fox, 15, 8);
  await fox.page.mouse.move(at.x, at.y);
  const own = await pointOf(otter, 2, 5);
  await otter.page.mouse.move(own.x, own.y);
  await shoot(otter, "docs/pictures/minesweeper.png");
  await heron.page.reload();
  await geometry(heron);
  await shoot(heron, "phone-playing");
  await heron.press("Players and chat");
  await expect(heron.page.getByLabel("Message")).toBeInViewport({ ratio: 1 });
  await shoot(heron, "phone-chat");
  await heron.press("Players and chat");

  for (const [y, row] of BOARD.entries()) {
    for (const [x, cell] of Array.from(row).entries()) {
      if (cell !== "*") await [otter, heron, fox][(x + y) % 3].actOverHttp(host, { type: "open", x, y });
    }
  }
  await expect(otter.page.getByText("Board cleared!")).toBeVisible();
  await geometry(otter);
  await shoot(otter, "laptop-won");
  await shoot(heron, "phone-won");
});

test("Quest", async ({ host, player }) => {
  const [otter, heron] = [await player("Otter"), await player("Heron", "phone")];
  const both = async (name) => {
    // Long enough for a scene to come up and for floating numbers to settle.
    await otter.page.waitForTimeout(1200);
    await shoot(otter, `laptop-quest-${name}`);
    await shoot(heron, `phone-quest-${name}`);
  };
  await heron.join(await otter.makeRoom(host.lanUrl, "Quest"));
  await otter.press("Add a bot");
  await otter.setUp("Timer and seed", { Seed: "picnic" });
  await both("waiting");
  await otter.press("Start");
  await makeHero(otter, "Warrior");
  await both("muster");
  await makeHero(heron, "Sorcerer");
  await otter.press("Set out");
  await both("skill");
  for (const friend of [otter, heron]) await pickSkill(friend);
  await otter.press(/^Buy Boar Spear/);
  await otter.press("Spells");
  await otter.press(/^Buy Kindle/);
  await both("market");
  for (const friend of [otter, heron]) await friend.press("Done");
  await heron.use(ballot(heron).first());
  await both("road");
  await shoot(otter, "docs/pictures/quest-road.png");
  await otter.use(ballot(otter).first());

  await heron.press(/^Frostbite, /);
  await heron.use(heron.button(/^Frostbite on/).last());
  await heron.press("Suggest");
  await heron.use(heron.button(/^Suggest ./).nth(2));
  await otter
    .button(/^Attack .*Shatter/)
    .first()
    .hover();
  await both("battle");
  await shoot(otter, "docs/pictures/quest.png");
  await otter
    .button(/^Attack .*Shatter/)
    .first()
    .click();
  await expect(otter.page.locator(".floater", { hasText: "Shatter" }).first()).toBeVisible();
  await shoot(otter, "laptop-quest-round");
  await fightOn([otter, heron], async () => (await sceneOf(otter)) !== "battle");
  await otter.press("Change the guide, or quit");
  await otter.confirm("End the quest for everyone", "End it");
  await both("end");
});

test("Quest's arena", async ({ host, player }) => {
  const otter = await player("Otter");
  await otter.makeRoom(host.lanUrl, "Quest");
  await otter.page.getByRole("radio", { name: /arena/i }).check();
  for (const button of ["Add a bot", "Start"]) await otter.press(button);
  for (const heading of ["Make your hero", "Hero 2", "Hero 3"]) {
    await otter.sees(heading);
    await otter.press("Join the party");
  }
  await otter.press("Pick for me");
  await expect(otter.page.getByRole("heading", { name: "Market" })).toBeVisible();
  await expect(otter.button("Pick for me")).toHaveAttribute("aria-busy", "false");
  await otter.press("Ready");
  await fightOn([otter], () => otter.page.getByRole("heading", { name: "Round 2" }).isVisible());
  await otter.use(otter.page.locator(".move:enabled").nth(4));
  await otter.use(otter.page.locator(".target").first());
  await otter.page.waitForTimeout(1200);
  await shoot(otter, "docs/pictures/quest-arena.png");
});

test("Races, duels, hints and replays", async ({ host, player }) => {
  const [otter, heron] = [await player("Otter"), await player("Heron", "phone")];
  const both = async (name) => {
    await geometry(otter);
    await shoot(otter, `laptop-${name}`);
    await shoot(heron, `phone-${name}`);
  };
  await heron.join(await otter.makeRoom(host.lanUrl));
  await otter.page.getByRole("radio", { name: /^duel/i }).check();
  await otter.press("Start");
  await geometry(heron);
  for (let cell = 40; cell < 200; cell += 7) {
    for (const who of [otter, heron])
      await who.actOverHttp(host, { type: "open", x: cell % 16, y: cell >> 4 });
  }
  await otter.page.waitForTimeout(1500);
  await both("duel");
  await otter.press("Room options");
  await otter.confirm("Give up this match and set up another", "Give it up");
  await otter.page.getByRole("radio", { name: /^race/i }).check();
  await otter.page.getByLabel("No guessing").check();
  await otter.press("Add a bot");
  await otter.setUp("Time limit", { Seconds: 20 });
  await shoot(otter, "laptop-race-setup");
  await otter.press("Start");
  await expect.poll(async () => (await rows(heron)).join("")).toContain("0");
  for (const who of [otter, heron]) await who.press("Hint");
  await otter.page.waitForTimeout(2000);
  await both("race");
  await expect(heron.page.locator(".verdict")).toContainText("Verified", { timeout: 40_000 });
  await both("race-end");
  const link = await otter.page.getByRole("link", { name: "Watch the replay" }).getAttribute("href");
  for (const { page } of [otter, heron]) {
    await page.goto(link);
    await page.getByLabel("Whose view").selectOption("Bot 3");
    await page.getByRole("slider").fill("14");
  }
  await geometry(heron);
  await both("replay");
  for (const who of [otter, heron]) {
    await who.page.goto(host.lanUrl);
    await expect(who.button("Daily board")).toBeVisible();
    await shoot(who, who.isTouch ? "phone-lobby" : "laptop-lobby");
  }
});

test("The Commons", async ({ host, player }) => {
  const [otter, heron, fox] = [
    await player("Otter"),
    await player("Heron", "phone"),
    await player("Fox", "phone"),
  ];
  await otter.page.goto(host.lanUrl);
  await expect(otter.button("Walk in")).toBeVisible();
  await shoot(otter, "laptop-lobby");
  for (const [who, x, y] of [
    [otter, 366, 290],
    [heron, 334, 326],
    [fox, 352, 270],
  ]) {
    await enterCommons(who, host.lanUrl, "Shore");
    await pointAt(who, x, y);
    await expect.poll(async () => Math.abs((await placeOf(who))[1] + 21 - y)).toBeLessThan(6);
  }
  await heron.say("Minesweeper, anyone?");
  await expect(otter.page.locator(".bubble")).toBeVisible();
  await shoot(otter, "docs/pictures/commons.png");
  await shoot(heron, "phone-commons");
  await pointAt(fox, 436, 318);
  await expect(fox.button("Next")).toBeVisible();
  await shoot(fox, "phone-dialog");
  await otter.press("Help, looks and keys");
  await shoot(otter, "laptop-guide");
});

test("The workbench", async ({ scratch, player }) => {
  test.slow();
  // The template as a project, on this checkout's own Parea and packages.
  const project = scratch.folder();
  cpSync(join(ROOT, "template/turn-based"), project, { recursive: true });
  const { parea } = JSON.parse(readFileSync(join(project, "manifest.json"), "utf8"));
  writeFileSync(join(project, "package.json"), JSON.stringify({ type: "module", parea }));
  const installed = join(project, "node_modules/parea");
  for (const name of ["package.json", "bin", "dist", "client", "shared", "content"])
    cpSync(join(ROOT, name), join(installed, name), { recursive: true });
  for (const name of readdirSync(join(ROOT, "node_modules")))
    symlinkSync(join(ROOT, "node_modules", name), join(project, "node_modules", name));
  const command = [process.execPath, join(installed, "bin/parea.js"), "dev"];
  const dev = await new HostProcess(scratch, { cwd: project, command }).start();

  const me = await player("Me");
  // Three scenes are drawn at once, and without a GPU that is slow.
  me.page.setDefaultTimeout(120_000);
  await me.page.goto(`${dev.url}dev`);
  const [one, two] = [1, 2].map((seat) => me.page.getByTitle(`Player ${seat}'s page`).contentFrame());
  await me.press("Start");
  for (const [frame, name] of [
    [one, /^Steal/],
    [one, /^Pass/],
    [two, /^Steal/],
  ])
    await frame.locator("#app").getByRole("button", { name }).press("Enter");
  await one.getByText(/^Player 2 rolled/).waitFor();
  // Long enough for the die to come to rest.
  await me.page.waitForTimeout(2000);
  await shoot(me, "docs/pictures/workbench.png");

  await me.page.close();
  const otter = await player("Otter");
  await otter.makeRoom(dev.url, "My Game");
  for (let i = 0; i < 2; i++) await otter.press("Add a bot");
  await otter.press("Start");
  await otter.press(/^Steal/);
  await otter.page.waitForTimeout(2000);
  await shoot(otter, "docs/pictures/own-game.png");
});

test("Lanterns", async ({ host, player }) => {
  const otter = await player("Otter");
  await otter.makeRoom(host.lanUrl, "Lanterns");
  const room = await otter.httpRoom(host);
  for (let i = 0; i < 5; i++) await room.post(0, "bots", { strength: "strong" });
  await otter.press("Start");
  await isUnderWay(otter);
  const isNear = (me, other) => other && Math.abs(other.x - me.x) < 120 && Math.abs(other.y - me.y) < 80;
  await roam(otter, (view) => {
    const { me, bearers, fireflies, entrants } = view;
    const isLively =
      bearers.some((other) => isNear(me, other) && other.carried > 0) &&
      fireflies.filter((fly) => isNear(me, fly)).length >= 4;
    if (entrants[0].points > 0 && me.carried >= 4 && isLively) return null;
    return me.carried >= (entrants[0].points > 0 ? 12 : 3) ? homeIn(view) : preyIn(view);
  });
  await shoot(otter, "docs/pictures/lanterns.png");
});

test("Game night", async ({ host, player }) => {
  const [tv, otter] = [await player("The screen", "television"), await player("Otter", "phone")];
  await tv.page.goto(host.lanUrl);
  await tv.press("Play on a big screen");
  await tv.sees("Nobody is here yet.");
  const link = tv.page.url().replace("#screen", "");
  await otter.join(link);
  for (const name of ["Heron", "Fox"]) await (await player(name, "phone")).join(link);
  await startWithBoard(otter, ["*..", "...", "..."]);
  await open(otter, 2, 2);
  await tv.press("Another game");
  await tv.press(/^Lanterns/);
  await expect(tv.page.getByRole("heading", { name: "Lanterns" })).toBeVisible();
  await tv.page.setViewportSize({ width: 1280, height: 720 });
  await tv.page.waitForTimeout(1000);
  await shoot(tv, "docs/pictures/game-night.png");
});

test("An evening, as a film", async ({ host, player }) => {
  test.slow();
  const tv = await player("The screen");
  const phones = [
    await player("Otter", "phone", { deviceScaleFactor: 1 }),
    await player("Heron", "phone", { deviceScaleFactor: 1 }),
  ];
  const [otter, heron] = phones;
  const film = new Film(tv, ...phones);
  await tv.page.goto(host.lanUrl);
  await tv.press("Play on a big screen");
  await tv.sees("Nobody is here yet.");
  for (const each of phones) await each.arrive(tv.page.url().replace("#screen", ""));
  await film.take(1200);
  for (const each of phones) {
    await each.press("Join the game");
    await tv.sees(each.name);
    await each.page.waitForTimeout(500);
    await film.take(800);
  }

  const board = [
    "........*",
    ".........",
    "..*......",
    ".........",
    "*........",
    "......*..",
    ".........",
    "...*.....",
  ];
  await startWithBoard(otter, board);
  await tv.page.waitForTimeout(1000);
  await film.take(600);
  let moves = 0;
  for (const [y, row] of [...board.entries()].toReversed()) {
    for (const [x, cell] of [...row].entries()) {
      if (cell === "*" || (await rows(tv))[y][x] !== ".") continue;
      await open(phones[moves++ % 2], x, y);
      await expect.poll(async () => (await rows(tv))[y][x]).not.toBe(".");
      await tv.page.waitForTimeout(400);
      await film.take(400);
    }
  }
  await film.take(1200);

  await tv.press("Another game");
  await tv.press(/^Lanterns/);
  for (let i = 0; i < 4; i++) await otter.press("Add a bot");
  await film.take(1000);
  await tv.press("Start");
  await isUnderWay(tv);
  await tv.page.waitForTimeout(8000);
  const sticks = [await stickOf(otter), await stickOf(heron)];
  for (let frame = 0; frame < 20; frame++) {
    for (const [i, push] of sticks.entries())
      await push({ x: Math.cos(frame / 3 + 3 * i), y: Math.sin(frame / 3 + 3 * i) });
    await film.take(160);
  }
  for (const each of [tv, ...phones]) await each.page.close();
  await film.save((await player("The editor")).page, "docs/pictures/evening.gif");
});
