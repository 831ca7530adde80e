// Axe on the screens that the quicker tests do not pass through.
import { HttpRoom } from "../server/testing/http.ts";
import { passesAxe } from "./support/axe.ts";
import { geometry } from "./support/board.ts";
import { enterCommons } from "./support/commons.ts";
import { isUnderWay } from "./support/lanterns.ts";
import { SceneEditor } from "./support/scene-editor.ts";
import { SpriteEditor } from "./support/sprite-editor.ts";
import { beginNew, openStudio, test } from "./support/studio.ts";
import { expect } from "./support/test.ts";

const STILL = { reducedMotion: "reduce" };

async function dialogPassesAxe(player, button) {
  await player.press(button);
  await expect(player.page.getByRole("dialog")).toBeVisible();
  await passesAxe(player);
  await player.page.keyboard.press("Escape");
}

test("a locked room, a race, and a match with no seat each say what to do", async ({ host, player }) => {
  const ben = await player("Ben", "phone", STILL);
  const { page } = ben;
  ben.expectsNetworkErrors = true;
  const race = await HttpRoom.make(host.url, { config: { mode: "race" }, start: false });
  await race.post(0, "settings", { locked: true });
  await page.goto(`${host.lanUrl}m/${race.code}`);
  await expect(page.getByRole("alert")).toContainText("Ask them to unlock it.");
  await passesAxe(ben);
  await race.post(0, "settings", { locked: false });
  await ben.press("Try again");
  await ben.join();
  await race.post(0, "start");
  await geometry(ben);
  await expect(page.locator(".coach")).toContainText("Be the first");
  await expect(page.getByRole("timer")).toBeHidden();
  await ben.press("Hint");
  await expect(page.locator(".hint-text")).toBeVisible();
  await passesAxe(ben);
  await dialogPassesAxe(ben, "Invite");
  await ben.press("Players and chat");
  await passesAxe(ben);
  await dialogPassesAxe(ben, "Room options");

  const duel = await HttpRoom.make(host.url, { config: { mode: "duel" }, names: ["Ada", "Cy"] });
  await page.goto(`${host.lanUrl}m/${duel.code}`);
  await expect(ben.button("Just watch")).toBeFocused();
  await passesAxe(ben);
  await ben.press("Just watch");
  await geometry(ben);
  await passesAxe(ben);
});

test("Lanterns, from its waiting room to dawn", async ({ host, player }) => {
  const ada = await player("Ada", "phone", STILL);
  await ada.makeRoom(host.lanUrl, "Lanterns");
  await ada.page.getByRole("radio", { name: /^teams/ }).check();
  const room = await ada.httpRoom(host);
  await room.sit("Ben");
  await expect(ada.page.getByRole("group", { name: "Team", exact: true })).toBeVisible();
  await passesAxe(ada);
  await ada.press("Start");
  await isUnderWay(ada);
  const rules = ada.page.getByRole("list", { name: "The rules" });
  await expect(rules).toBeHidden();
  await ada.press("How to play");
  await expect(rules).toBeVisible();
  await passesAxe(ada);
  await room.post(1, "leave");
  await ada.sees("Your team wins!");
  await passesAxe(ada);
});

test("the Commons, on a laptop", async ({ host, player }) => {
  const ada = await player("Ada", "laptop", STILL);
  await ada.page.goto(`${host.lanUrl}commons`);
  await expect(ada.page.getByLabel("Your name")).toBeFocused();
  await passesAxe(ada);
  await enterCommons(ada, host.lanUrl, "Shore");
  await passesAxe(ada);
  await dialogPassesAxe(ada, "Help, looks and keys");
});

test("the Studio's home, dialogs and four editors", async ({ host, player }) => {
  const ada = await player("Ada");
  const { page } = ada;
  await openStudio(page, host);
  await page.getByLabel("Your name").fill("Ada");
  await passesAxe(ada);
  await dialogPassesAxe(ada, "Edit together");

  await new SpriteEditor(ada).drawTwoFrames("ball");
  await passesAxe(ada);
  await dialogPassesAxe(ada, "Shortcuts");

  await beginNew(page, "particle system", "blaze");
  await passesAxe(ada);
  await ada.press("Start from this preset");
  await ada.press("Pause");
  await passesAxe(ada);

  await beginNew(page, "scene", "Camp");
  await passesAxe(ada);
  await ada.press("Start from nothing");
  const scene = await new SceneEditor(page).ready();
  await passesAxe(ada);
  await scene.place("oak", [200, 70]);
  await ada.press("Objects");
  await passesAxe(ada);

  await openStudio(page, host, { role: "butterfly" });
  await passesAxe(ada);
});
