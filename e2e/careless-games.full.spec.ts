// The games and the Commons on a small phone, with long names and a careless finger.
import { solve } from "../server/testing/accounts.ts";
import { call } from "../server/testing/http.ts";
import { isOnMarket } from "../shared/games/quest/party.ts";
import { click, geometry, pointOf, shows, startWithBoard } from "./support/board.ts";
import { enterCommons, isIn, pointAt } from "./support/commons.ts";
import { hurryOn, makeHero } from "./support/quest.ts";
import { expect, test } from "./support/test.ts";

const LONG = "Alexandra Papadopoulou-Winterson";
const WHOLLY = { ratio: 1 };
test.use({ sparesDrawing: true });

/** Sets a lone player's room up, and gives it. */
async function roomWith(who, host, game, config) {
  await who.makeRoom(host.lanUrl, game);
  const room = await who.httpRoom(host);
  const reply = await room.post(0, "settings", { config });
  expect(reply.status, reply.text).toBe(200);
  return room;
}

async function namesAreReadable({ page }) {
  const widths = await page
    .locator(".seat-name:visible")
    .evaluateAll((names) =>
      names.filter((name) => name.scrollWidth > name.clientWidth).map((name) => name.clientWidth),
    );
  expect(widths.filter((width) => width < 80)).toEqual([]);
}

test("a race does not wait for a closed tab, and says so", async ({ sharedHost: host, player }) => {
  const [ada, ben] = [await player(LONG, "small"), await player("Ben")];
  const room = await roomWith(ada, host, "Minesweeper", { mode: "race", level: "easy", noGuess: true });
  await ben.join(ada.page.url());
  await room.sit("Konstantinos Anagnostopoulos");
  await ada.press("Start");
  await geometry(ben);
  await ben.page.close();
  await expect.poll(async () => (await room.report(0)).view.startedAt).not.toBeNull();
  for (const seat of [0, 2]) await solve(room, seat);
  await ada.sees("The others are away.");
  await expect(ada.page.locator(".coach")).toBeEmpty();
  await namesAreReadable(ada);
  await expect(ada.page.getByText("It ended without Ben, who did not come back.")).toBeVisible({
    timeout: 40_000,
  });
  await ada.sees("You win!");
  await expect(ada.button("Play again")).toBeInViewport(WHOLLY);
  await namesAreReadable(ada);
  await ada.press("Players and chat");
  await ada.sees("Room options");
  await namesAreReadable(ada);
});

test("too many mines for no guessing lead back to the settings", async ({ sharedHost: host, player }) => {
  const ada = await player("Ada", "small");
  await roomWith(ada, host, "Minesweeper", { width: 16, height: 16, mines: 190, noGuess: true });
  await ada.press("Start");
  await click(ada, 8, 8);
  await ada.sees("Choose fewer mines.");
  await ada.press("Change settings");
  await ada.sees("With so many mines");
});

test("a hold that begins while the page is stalled is a hold", async ({ sharedHost: host, player }) => {
  const ada = await player("Ada", "small");
  await ada.makeRoom(host.lanUrl);
  await startWithBoard(ada, ["......", ".*..*.", "......"]);
  const touchPoints = [await pointOf(ada, 1, 1)];
  const cdp = await ada.page.context().newCDPSession(ada.page);
  // The page hears of both events at once, as it does after a stall.
  const began = Date.now() / 1000 - 0.6;
  await Promise.all([
    cdp.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints, timestamp: began }),
    cdp.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp: began + 0.6 }),
  ]);
  await shows(ada, 1, 1, /F/);
});

test("the daily board is dated, says why it is not ranked, and its replay ends with all of it in view", async ({
  sharedHost: host,
  player,
}) => {
  const ada = await player("Ada", "small");
  await ada.arrive(host.lanUrl);
  await ada.press("Daily board");
  await ada.press("Start");
  await geometry(ada);
  const room = await ada.httpRoom(host);
  await solve(room);
  await ada.sees(/^Daily board of \d{4}-\d\d-\d\d/);
  await expect(ada.page.getByText("Not ranked: it was played from a given seed.")).toBeVisible();

  await ada.page.goto(`${host.lanUrl}r/${(await room.report()).match}`);
  await geometry(ada);
  await ada.page.getByRole("slider").press("End");
  await ada.sees("Board cleared!");
  const { top, unit } = await geometry(ada);
  const { y, height } = await ada.page.locator(".board").boundingBox();
  expect([top >= y, top + 16 * unit <= y + height]).toEqual([true, true]);
});

test("the guide is warned of a friend who is away without a hero, and can make them one", async ({
  sharedHost: host,
  player,
}) => {
  const [ada, ben] = [await player("Ada", "small"), await player(LONG)];
  const link = await ada.makeRoom(host.lanUrl, "Quest");
  await ben.join(link);
  await ada.press("Start");
  await ben.page.goto("about:blank");
  await makeHero(ada, "Warrior");
  await ada.sees("is away, and has no hero.");
  await ada.doubleTap(ada.button(/^Make a hero for/));
  await ada.press("Set out");
  await ben.page.goto(link);
  await expect(ben.page.locator(".hero-card").nth(1)).toContainText("you");
  await ada.sees("Pick a skill");
  await namesAreReadable(ada);
});

test("a double tap buys, sells and aims once, an arrow key gives nothing away, and the boss's orders fit", async ({
  sharedHost: host,
  player,
}) => {
  const ada = await player("Ada", "small");
  const pack = { files: { "rules.txt": "hero_rubles 900\nhero_health 2000\nhero_mana 2000" } };
  const room = await roomWith(ada, host, "Quest", { pack, map: "mcc" });
  await room.sit("Ben");
  await ada.press("Start");
  await makeHero(ada, "Warrior");
  await room.act(0, { type: "recruit", name: LONG, class: "sorcerer" });
  await room.act(1, { type: "recruit", name: "Ben", class: "paladin" });
  await ada.press("Set out");
  const hero = async (index = 0) => (await room.report()).view.heroes[index];
  const buy = (n) => ada.page.getByRole("button", { name: /^Buy/, disabled: false }).nth(n);

  await ada.press("Armor");
  await ada.use(buy(0));
  await ada.sees("Equipped");
  await ada.press("Potions");
  await ada.doubleTap(buy(0));
  await expect(ada.button(/^Drink/)).toBeVisible();
  await ada.press("Sell");
  await ada.doubleTap(ada.button(/^Sell .* for/).last());
  await ada.sees("Sold");
  await ada.doubleTap(ada.button(/^Sell .* for/));
  await ada.sees("Ada has it on.");
  await ada.press("Cancel");
  expect((await hero()).equipped).toHaveLength(1);

  const before = await hero();
  await ada.use(ada.page.locator(".hero-card").first());
  for (const label of ["Give to Ben…", "Hand this hero to…"])
    await ada.page.locator("summary", { hasText: label }).press("ArrowDown");
  await ada.use(ada.page.getByText("Give to Ben…"));
  await ada.sees("25 rubles");
  expect(await hero()).toEqual(before);
  await ada.press("Close");

  const { view } = await room.report();
  expect(isOnMarket(view)).toBe(true);
  const spells = view.goods.flatMap(({ kind, level }, item) => (kind === "spell" && level === 1 ? item : []));
  for (const item of spells.slice(0, 2)) await room.act(0, { type: "buy", hero: 1, item });
  await room.act(1, { type: "hand", hero: 2, seat: 0 });
  await hurryOn(room, ({ battle }) => battle?.omen, { shops: false });
  await ada.page.reload();
  const target = ada.page.locator(".target");
  // It is hidden, and in the corner, until the scene has loaded.
  await expect(target).toBeVisible();
  const place = await target.boundingBox();
  await ada.doubleTap(target);
  await expect(ada.button(/^Hailstone/)).toHaveAttribute("aria-pressed", "false");
  const choices = async () => (await room.report()).view.battle.choices.filter(Boolean);
  await expect.poll(choices).not.toEqual([]);
  await expect.poll(() => target.boundingBox()).toEqual(place);
  for (const control of [target, ada.button(/^Guard/), ada.button(/^Hailstone/)])
    await expect(control).toBeInViewport(WHOLLY);
  await ada.sees("Round 1");
  expect(await choices()).toHaveLength(1);
});

test("in the Commons a picture leads to its door, a prompt covers no chat, and a bore can be muted", async ({
  sharedHost: host,
  player,
}) => {
  const [ada, ben] = [await player("Ada", "small"), await player("Ben")];
  for (const who of [ada, ben]) await enterCommons(who, host.lanUrl, "Shore");
  await ben.say("Hello, and hello again");
  await ada.sees("Hello, and hello again");
  await ada.press("Who is here");
  await ada.press("Mute Ben");
  await ada.press("Close");
  await expect(ada.page.getByText("Hello, and hello again")).toHaveCount(0);

  await pointAt(ada, 392, 168);
  await isIn(ada, "Tavern");
  await pointAt(ada, 185, 228);
  await ada.say("Anyone for a game?");
  await pointAt(ada, 216, 280);
  await isIn(ada, "Shore");
  await pointAt(ada, 440, 228);
  await pointAt(ben, 498, 198);
  await expect(ben.page.getByRole("dialog", { name: "Leaderboards" })).toBeVisible();
  await ben.press("Close");
  await ben.page.setViewportSize({ width: 360, height: 640 });
  await ben.say("One more line");
  await ben.sees("Read the leaderboards");
  const boxOf = (selector) => ben.page.locator(selector).boundingBox();
  const [log, prompt] = [await boxOf(".chatter-log"), await boxOf(".prompt")];
  expect(log.y + log.height).toBeLessThanOrEqual(prompt.y);
});

test("an island's boat leads home, and so does the tavern's mat", async ({ sharedHost: host, player }) => {
  const ada = await player("Ada", "small");
  const scene = await call(host.url, "GET", "api/scenes/island-naxos");
  const [x, y] = /moored-boat\/(\d+)\/(\d+)/.exec(scene.body.text).slice(1).map(Number);
  await enterCommons(ada, host.lanUrl, "island-naxos");
  await pointAt(ada, x + 24, y + 24);
  await isIn(ada, "Shore");
  await ada.page.goto(`${host.lanUrl}commons?scene=Tavern&at=start`);
  await isIn(ada, "Tavern");
  await pointAt(ada, 216, 263);
  await isIn(ada, "Shore");
});
