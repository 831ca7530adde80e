import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { HostProcess, ROOT } from "../server/testing/host-process.ts";
import { HttpRoom } from "../server/testing/http.ts";
import { adoptLink, cutAt, goBetween } from "../server/testing/transfers.ts";
import { clear, flag, rows, startWithBoard } from "./support/board.ts";
import {
  fightOn,
  figure,
  musterParty,
  playUntil,
  pressIfShown,
  sceneOf,
  uploadPack,
} from "./support/quest.ts";
import { expect, test } from "./support/test.ts";

const BOARD = ["......", ".*..*.", "......"];

function adopter(scratch, link, topology = "host") {
  const command = [process.execPath, join(ROOT, "bin/parea.js"), topology];
  return new HostProcess(scratch, { command, flags: ["--adopt", link] });
}

async function openMoveDialog(player) {
  if (player.isTouch) await player.press("Players and chat");
  await player.press("Room options");
  await player.press("Transfer to another host…");
}

async function offer(player) {
  await openMoveDialog(player);
  await player.page.getByLabel("I can host").check();
}

async function closeDialog(player) {
  await player.press("Close");
  if (player.isTouch) await player.press("Players and chat");
}

async function linkShownTo({ page }) {
  return /^parea host --adopt (\S+)$/.exec(await page.getByLabel("Command").inputValue())[1];
}

/** Until the player agrees, the page must not have called on the new host at all. */
async function follow(player, next) {
  const { host } = new URL(next.url);
  await expect(player.page.getByRole("alert")).toContainText(`It goes on at ${host}`);
  await expect(player.page.getByRole("alert")).toContainText("The new host can see the match's secrets.");
  expect(player.hosts.size).toBe(1);
  player.hosts.clear();
  await player.press("Follow into my seat");
  await player.isOnline();
  expect(player.page.url()).toMatch(new RegExp(`^${next.url}m/\\w{8}$`));
}

async function isAccessible({ page }) {
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
}

test("a Minesweeper match moves in mid-play, everyone follows, and its replay verifies", async ({
  scratch,
  host,
  player,
}) => {
  const [ada, ben, cy] = [await player("Ada"), await player("Ben", "phone"), await player("Cy")];
  for (const one of [ada, ben, cy]) one.expectsNetworkErrors = true;
  const invite = await ada.makeRoom(host.url);
  await ben.join(invite);
  await startWithBoard(ada, BOARD);
  await clear([ada, ben], BOARD, 4);
  await flag(ada, 1, 1);
  const before = await rows(ada);

  await offer(ben);
  await openMoveDialog(ada);
  await expect(ada.button("Choose Ben")).toBeVisible();
  await isAccessible(ada);
  await closeDialog(ben);
  await ada.press("Choose Ben");
  await expect(ada.page.getByText("will host this room next")).toContainText(/^Ben.*see the match's secrets/);
  const link = await linkShownTo(ben);
  await ben.page.reload();
  expect(await linkShownTo(ben)).toBe(link);

  await ben.page.goto("about:blank");
  const next = await adopter(scratch, link).start();
  await expect.poll(() => next.stdout).toContain("is hosted here now");
  await follow(ada, next);
  await test.step("Ben, who was away, comes back by the old invite", async () => {
    await ben.page.goto(invite);
    await expect(ben.button("Follow into my seat")).toBeVisible();
    await isAccessible(ben);
    await follow(ben, next);
  });
  await test.step("the old invite takes a newcomer to the new host", async () => {
    await cy.page.goto(invite, { waitUntil: "commit" });
    await expect(cy.button("Join the game")).toBeVisible();
    expect(cy.page.url()).toBe(invite.replace(host.url, next.url));
    cy.hosts.clear();
    await cy.page.close();
  });
  await expect(adopter(scratch, link).start()).rejects.toThrow(/exited with 1: .* That link has been used/s);

  await host.stop();
  for (const one of [ada, ben]) await expect.poll(() => rows(one)).toEqual(before);
  await expect(ada.page.getByRole("listitem").filter({ hasText: "Ada" })).toContainText("you");
  await expect(ada.page.getByText("so it is not ranked")).toBeVisible();
  await clear([ben, ada], BOARD);
  for (const { page } of [ada, ben]) {
    await expect(page.getByText("Board cleared!")).toBeVisible();
    await expect(page.locator(".verdict")).toHaveAttribute("data-status", "verified");
  }
});

test("a Quest battle moves in mid-round to a server, by a draw, and its replay verifies", async ({
  scratch,
  host,
  player,
}) => {
  const [ada, ben] = [
    await player("Ada", "laptop", { reducedMotion: "reduce" }),
    await player("Ben", "laptop", { reducedMotion: "reduce" }),
  ];
  ada.expectsNetworkErrors = ben.expectsNetworkErrors = true;
  const invite = await ada.makeRoom(host.url, "Quest");
  const room = new HttpRoom(host.url, invite.split("/").at(-1));
  const party = async () => (await room.report()).view;
  await ben.join(invite);
  await ada.page.getByRole("radio", { name: /classic/i }).check();
  await uploadPack(ada, {
    "rules.txt": "fists 100\nhero_health 900\nmonster_health 250\nmonster_dodge 0",
    "map.txt": "m c c",
  });
  await musterParty(ada, ben);
  for (const friend of [ada, ben]) await friend.press("Done");
  let steps = 0;
  await playUntil(
    async () => (await party()).battle !== null,
    async () => {
      const { tally, at } = await party();
      if (tally.steps === steps && (await pressIfShown(ada, at.x < 2 ? "Move right" : "Move left"))) steps++;
    },
  );
  const bensChoice = (who) => expect(figure(who, "Ben")).toContainText("Attack ");
  await ben
    .button(/^Attack /)
    .first()
    .click();
  await bensChoice(ada);

  await offer(ben);
  await closeDialog(ben);
  await offer(ada);
  await ada.press("Draw one at random");
  await expect.poll(async () => (await room.report()).nextHost).not.toBeNull();
  const { nextHost, view } = await room.report();
  const next = await adopter(scratch, await linkShownTo([ada, ben][nextHost]), "serve").start();
  room.url = next.url;
  expect(await party()).toEqual(view);
  await Promise.all([follow(ada, next), follow(ben, next)]);
  await host.stop();

  await bensChoice(ada);
  await fightOn([ada, ben], async () => (await sceneOf(ada)) === "map" && (await sceneOf(ben)) === "map");
  expect((await party()).tally.victories).toBe(1);
  await ada.press("Change the guide, or quit");
  await ada.confirm("End the quest for everyone", "End it");
  for (const { page } of [ada, ben])
    await expect(page.locator(".verdict")).toHaveAttribute("data-status", "verified");
});

test("a move whose receiver dies is called off from the page, and play goes on", async ({
  scratch,
  host,
  player,
}) => {
  const ada = await player("Ada", "phone");
  ada.expectsNetworkErrors = true;
  const room = new HttpRoom(host.url, (await ada.makeRoom(host.url)).split("/").at(-1));
  await startWithBoard(ada, BOARD);
  room.tokens = [(await ada.keptSeat()).token];
  const between = await goBetween(scratch, host.url);
  const next = adopter(scratch, await adoptLink(room, 0, between.url));
  between.meddle = cutAt("before", "journal", () => next.stop("SIGKILL"));
  await expect(next.start()).rejects.toThrow("exited");

  await expect(ada.page.locator(".banner")).toContainText("The room is moving to another host.");
  await ada.use(ada.page.locator(".banner").getByRole("button", { name: "Call it off" }));
  await ada.isOnline();
  await flag(ada, 1, 1);
});
