// Playing Quest through the page.
import { expect } from "@playwright/test";
import { Random } from "../../shared/core/random.ts";
import { guide } from "../../shared/games/quest/bot/guiding.ts";
import { quest } from "../../shared/games/quest/game.ts";

/** Waits until the host has the hero, so that heroes are numbered as they are made. */
export async function makeHero(player, heroClass) {
  await player.use(player.page.getByRole("radio", { name: new RegExp(`^${heroClass}`) }));
  // The next hero's form has a button of the same name.
  const button = await player.button("Join the party").elementHandle();
  await player.press("Join the party");
  await button.waitForElementState("hidden");
}

/** Starts the match, and sets out with a warrior who leads and a sorcerer. */
export async function musterParty(leader, friend) {
  await leader.press("Start");
  await makeHero(leader, "Warrior");
  await makeHero(friend, "Sorcerer");
  await leader.press("Set out");
}

/** Takes the first of the two skills on offer. */
export async function pickSkill(player) {
  await player.use(player.page.getByRole("group", { name: "Skills" }).getByRole("button").first());
}

export function ballot({ page }) {
  return page.getByRole("group", { name: "The vote" }).getByRole("button");
}

/** All that stands on a figure in battle. */
export function figure({ page }, name) {
  return page.locator(".fighters").getByRole("group", { name, exact: true });
}

export async function uploadPack({ page }, files) {
  await page.getByText("Your own pack or map").click();
  const uploads = Object.entries(files).map(([name, text]) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  }));
  await page.getByLabel("Upload a pack's files").setInputFiles(uploads);
  await expect(page.locator(".room-bar")).toContainText("Uploaded pack");
}

export function sceneOf({ page }) {
  return page.locator(".quest").getAttribute("data-scene");
}

export function story({ page }) {
  return page.getByRole("log", { name: "The story so far" });
}

/** Presses a button if it is there right now. Panels come and go as friends and bots move. */
export async function pressIfShown(player, name) {
  const button = player.button(name).and(player.page.locator(":enabled")).first();
  if (!(await button.isVisible())) return false;
  return button.click({ timeout: 1500 }).then(
    () => true,
    () => false,
  );
}

export function chooseTarget(player) {
  const free = player.page.locator('.fighters:not(:has([aria-pressed="true"])) .target[data-first]').first();
  return free.isVisible().then((isShown) => isShown && free.click({ timeout: 1500 }).catch(() => {}));
}

export async function playUntil(isDone, step) {
  await expect
    .poll(
      async () => {
        if (await isDone()) return true;
        await step();
        return false;
      },
      { timeout: 480_000, intervals: [100] },
    )
    .toBe(true);
}

export function fightOn(players, isDone) {
  return playUntil(isDone, async () => {
    for (const player of players) if (!(await pressIfShown(player, "Skip ahead"))) await chooseTarget(player);
  });
}

/** A short cut through the dull part: plays a lone seat over HTTP, as a strong bot would, until `isThere(party)`. */
export async function hurryOn(room, isThere, { shops = true } = {}) {
  const random = new Random(new Uint8Array(32), "player");
  for (;;) {
    const { view } = await room.report();
    if (isThere(view)) return;
    const party = { ...view, seats: [{ seat: 0, bot: true }] };
    const action =
      shops || view.battle ? quest.bot(party, 0, "strong", random) : guide(party, "weak", random);
    const reply = await room.act(0, action);
    expect(reply.status, reply.text).toBe(200);
  }
}

/** Ends the battle over HTTP. The players are in the order of their seats. */
export async function hurryBattle(host, room, players) {
  const random = new Random(new Uint8Array(32), "players");
  await playUntil(
    async () => (await room.report()).view.battle === null,
    async () => {
      for (const [seat, player] of players.entries()) {
        const { view } = await room.report();
        const choice = view.battle && quest.bot(view, seat, "strong", random);
        if (choice) await player.actOverHttp(host, choice);
      }
    },
  );
}
