// Somebody who was handed a link and has read nothing: on a phone, or with only a keyboard.
import { HttpRoom } from "../server/testing/http.ts";
import { passesAxe } from "./support/axe.ts";
import { flag, geometry, open, shows } from "./support/board.ts";
import { enter, keys, tabTo, typeIn } from "./support/keyboard.ts";
import { playUntil, sceneOf, story } from "./support/quest.ts";
import { expect, test } from "./support/test.ts";

const BOARD = "*..*\n....\n*..*\n....\n.*..";
const STILL = { reducedMotion: "reduce" };
const SHORT_ROAD = {
  game: "quest",
  config: {
    map: "m c c",
    seed: "picnic",
    pack: { files: { "rules.txt": "hero_health 900\nmonster_health 20\nmonster_dodge 0" } },
  },
  start: false,
};

/** Opens an invite link, and returns how to ask the page for the taps and clicks that it has had. */
async function scan({ page }, host, room) {
  await page.addInitScript(() => {
    window.taps = 0;
    addEventListener("pointerdown", () => window.taps++, true);
  });
  await page.goto(`${host.lanUrl}m/${room.code}`);
  await expect(page.getByLabel("Your name")).toBeFocused();
  return () => page.evaluate(() => window.taps);
}

test("a tap and a name join Minesweeper in mid-play, which teaches one move at a time", async ({
  sharedHost: host,
  player,
}) => {
  const room = await HttpRoom.make(host.url, { config: { board: BOARD } });
  await room.act(0, { type: "open", x: 3, y: 4 });
  const ben = await player("Ben", "phone", STILL);
  const taps = await scan(ben, host, room);
  await passesAxe(ben);
  await ben.page.keyboard.type("Ben");
  await ben.press("Join the game");
  const before = await geometry(ben);
  expect(await taps()).toBe(1);

  const coach = ben.page.locator(".coach");
  await expect(coach).toHaveText("Together, open every cell that has no mine. Tap a cell.");
  await open(ben, 1, 0);
  await expect(coach).toContainText("Holding a cell flags a mine.");
  await flag(ben, 0, 0);
  await expect(coach).toContainText("Tap a number");
  expect(await geometry(ben)).toEqual(before);
  await passesAxe(ben);
  await ben.press("How to play");
  await passesAxe(ben);
});

test("two taps and a name make a hero in Quest; a latecomer is told why they have none", async ({
  sharedHost: host,
  player,
}) => {
  const room = await HttpRoom.make(host.url, SHORT_ROAD);
  const ben = await player("Ben", "phone", STILL);
  const taps = await scan(ben, host, room);
  await ben.page.keyboard.type("Ben");
  await ben.press("Join the game");
  await expect(ben.page.getByText("Waiting for Ada to start")).toBeVisible();
  await passesAxe(ben);
  await room.post(0, "start");
  await expect(ben.page.getByRole("radio", { name: /^Sorcerer/ })).toBeChecked();
  await passesAxe(ben);
  await ben.press("Join the party");
  await expect(ben.page.getByText("Waiting for Ada to make a hero")).toBeVisible();
  await room.act(0, { type: "recruit", name: "Ada", class: "warrior" });
  await room.act(0, { type: "begin" });
  await expect(ben.page.getByText("Buy a weapon or a spell, then press Done.")).toBeVisible();
  expect(await taps()).toBe(2);
  await passesAxe(ben);

  await ben.page.evaluate(() => localStorage.clear());
  await ben.page.reload();
  await Object.assign(ben, { name: "Cy" }).join();
  await expect(ben.page.getByText("You have no hero")).toBeVisible();
});

test("keys alone make a room, chat, set up a duel, blast, and ask for another", async ({
  sharedHost: host,
  player,
}) => {
  const ada = await player("Ada", "laptop", STILL);
  const { page } = ada;
  await page.goto(host.lanUrl);
  await typeIn(ada, "Your name", "Ada");
  await enter(ada, "Make a room for Minesweeper");
  const settings = page.getByRole("region", { name: "Settings" });
  await expect(settings).toBeFocused();
  const room = new HttpRoom(host.url, (await ada.keptSeat()).code);
  await room.sit("Ben");

  await tabTo(ada, page.getByRole("radio", { checked: true }).first());
  await keys(ada, "ArrowRight", "ArrowRight");
  await expect(page.getByRole("radio", { name: /^duel/i })).toBeChecked();
  await tabTo(ada, page.getByText("Your own board"));
  await keys(ada, "Enter");
  await typeIn(ada, /^Board(?! file)/, BOARD);
  await typeIn(ada, "Message", "hello\n");
  await expect(page.getByRole("log", { name: "Chat lines" })).toHaveText("Ada hello");
  await enter(ada, "Manage Ben");
  await passesAxe(ada);
  await enter(ada, "Mute");
  await expect(ada.button("Manage Ben")).toBeFocused();
  await enter(ada, "Start");

  await geometry(ada);
  await expect(page.locator(".board")).toBeFocused();
  await expect(page.locator(".coach")).toContainText("Here you want the mines");
  // The first key shows the aim, in the middle of the board.
  await keys(ada, "ArrowUp");
  if ((await room.report()).view.duel.seat === 0) await keys(ada, "Space");
  await expect(page.getByText("Ben to move")).toBeVisible();
  await room.act(1, { type: "open", x: 1, y: 4 });
  await room.act(1, { type: "open", x: 3, y: 4 });
  await expect(ada.button("Blast")).toBeEnabled();
  await passesAxe(ada);
  await keys(ada, "b", "Space");
  await shows(ada, 0, 0, /\*/);
  await expect(page.getByText("You win!")).toBeVisible();
  await passesAxe(ada);
  await enter(ada, "Change settings");
  await expect(settings).toBeFocused();
});

test("keys alone enter by a code, and muster, shop, walk, fight and end a quest", async ({
  sharedHost: host,
  player,
}) => {
  const room = await HttpRoom.make(host.url, { ...SHORT_ROAD, names: [] });
  const ada = await player("Ada", "laptop", STILL);
  const { page } = ada;
  const party = async () => (await room.report()).view;
  const isOn = (name) => expect(ada.button(name).first()).toBeFocused();
  await page.goto(host.lanUrl);
  await typeIn(ada, "Have a code?", `${room.code}\n`);
  await expect(ada.button("Join the game")).toBeVisible();
  await page.keyboard.type("Ada\n");
  await enter(ada, "Start");

  await expect(page.getByRole("radio", { name: /^Warrior/ })).toBeFocused();
  await keys(ada, "ArrowUp", "Enter");
  await isOn("Set out");
  await keys(ada, "Enter");

  await isOn("Done");
  await keys(ada, "ArrowRight");
  await enter(ada, /^Buy Boar Spear/);
  await expect(story(ada)).toContainText("Ada equips Boar Spear.");
  await expect(page.getByRole("listitem").filter({ hasText: "Boar Spear" })).toBeFocused();
  expect(await party()).toMatchObject({ tally: { steps: 0 }, heroes: [{ class: "paladin" }] });
  await enter(ada, "Done");
  await expect(page.getByText("You guide the party.")).toBeVisible();
  await passesAxe(ada);
  await enter(ada, /^Ada Lv 1/);
  await passesAxe(ada);
  await keys(ada, "Escape");
  await tabTo(ada, ada.button("Move right"));

  // To and fro until something attacks, steering by what the page shows.
  const isAtTheEnd = async () => (await page.locator(".quest > pre").textContent()).includes("column 3.");
  await playUntil(
    async () => (await sceneOf(ada)) === "battle",
    async () => keys(ada, (await isAtTheEnd()) ? "ArrowLeft" : "ArrowRight"),
  );
  await isOn(/^Attack /);
  await passesAxe(ada);
  await playUntil(
    async () => (await party()).tally.victories === 1,
    () => keys(ada, "Enter"),
  );
  await expect(page.getByText("You guide the party.")).toBeVisible();
  await enter(ada, "Change the guide, or quit");
  await enter(ada, "End the quest for everyone");
  await enter(ada, "End it");
  await expect(page.getByRole("heading", { name: "The quest is over" })).toBeVisible();
  await passesAxe(ada);
  await enter(ada, "Play again");
  await expect(page.getByRole("radio", { name: /^Warrior/ })).toBeFocused();
});
