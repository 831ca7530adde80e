import { rmSync } from "node:fs";
import { join } from "node:path";
import { enterCommons, pointAt } from "./support/commons.ts";
import { isUnderWay, pictureOf, roam, stageOf } from "./support/lanterns.ts";
import { SceneEditor } from "./support/scene-editor.ts";
import { openStudio, save, test } from "./support/studio.ts";
import { expect } from "./support/test.ts";

const WALL = { left: 232, right: 248 };
/** Half the width of a walker's feet. */
const FOOT = 5;

test("an arena that is drawn in the Studio is on offer at once, and its wall stops a player even once it is deleted", async ({
  host,
  player,
}) => {
  const [ada, ben] = [await player("Ada"), await player("Ben")];
  await ada.makeRoom(host.lanUrl, "Lanterns");
  await expect(ada.page.getByRole("radio", { name: "Orchard" })).toBeChecked();

  await openStudio(ben.page, host);
  const editor = await SceneEditor.create(ben.page, "Yard");
  await editor.place("Wall", [WALL.left, 40], [WALL.right, 280]);
  for (const [name, from, to] of [
    ["hearth", [150, 146], [178, 174]],
    ["hearth", [302, 146], [330, 174]],
    ["swarm", [120, 50], [200, 100]],
  ]) {
    await editor.place("Mark", from, to);
    await editor.field("Name").fill(name);
    await editor.field("Name").blur();
  }
  await save(ben.page);
  await ben.page.close();

  await ada.page.getByRole("radio", { name: "Yard" }).check();
  await (await ada.httpRoom(host)).sit("Cy");
  await ada.press("Start");
  await isUnderWay(ada);
  const isWest = (await pictureOf(ada)).me.x < WALL.left;
  const key = isWest ? "ArrowRight" : "ArrowLeft";
  const gap = async () => {
    const { x } = await stageOf(ada).evaluate(({ scene }) => scene.session.view.me);
    return Math.abs(isWest ? WALL.left - FOOT - x : x - WALL.right - FOOT);
  };
  await ada.page.keyboard.down(key);
  await expect.poll(gap).toBeLessThan(2);
  await ada.page.keyboard.press("Space");
  await expect(ada.button("Dash")).toHaveClass(/charging/);
  await expect(ada.button("Dash")).not.toHaveClass(/charging/);
  expect(await gap(), "not even a dash goes through").toBeLessThan(2);
  await ada.page.keyboard.up(key);

  ada.expectsNetworkErrors = true;
  rmSync(join(host.content.folder, "Scenes/Yard"), { recursive: true });
  await ada.page.reload();
  await isUnderWay(ada);
  const drawn = await stageOf(ada).evaluate(({ scene }) => scene.content.scene.bounds);
  expect(drawn.filter(({ kind }) => kind === "solid")).toMatchObject([{ h: expect.closeTo(240, -1) }]);
  await roam(ada, ({ me }) => me.y < 200 && { x: me.x, y: 220 });
});

test("the tavern's table leads to Lanterns, whose countdown shows the real players, and a rematch begins afresh", async ({
  host,
  player,
}) => {
  const ada = await player("Ada");
  await enterCommons(ada, host.lanUrl, "Tavern");
  await pointAt(ada, 318, 135);
  await ada.isOnline();
  await expect(ada.page.getByRole("heading", { level: 1 })).toContainText("Lanterns");
  const room = await ada.httpRoom(host);
  for (const name of ["Ben", "Cy"]) await room.sit(name);
  await ada.press("Start");
  const rows = ada.page.locator(".stage:has(.go-in) .night-scores li");
  await expect(rows).toHaveText(["Ada0", "Ben0", "Cy0"]);

  await isUnderWay(ada);
  await ada.page.keyboard.press("e");
  await expect.poll(async () => (await pictureOf(ada)).me.isShut).toBe(true);
  for (const seat of [1, 2]) await room.post(seat, "leave");
  await ada.press("Change settings");
  await ada.press("Add a bot");
  await ada.press("Start");
  await isUnderWay(ada);
  expect((await pictureOf(ada)).me.isShut).toBe(false);
});

test("two who press quick match meet in one night", async ({ host, player }) => {
  const both = [await player("Ada"), await player("Ben", "phone")];
  for (const who of both) await who.arrive(host.lanUrl);
  for (const who of both) await who.press("Quick match for Lanterns");
  for (const { page } of both)
    await expect(page.locator(".night-scores li")).toHaveCount(2, { timeout: 45_000 });
  await Promise.all(both.map(isUnderWay));
  expect(both[0].page.url()).toBe(both[1].page.url());
});

test("a spectator is told of the delay, and sees nobody until it has passed", async ({ host, player }) => {
  const [ada, cy] = [await player("Ada"), await player("Cy")];
  const link = await ada.makeRoom(host.lanUrl, "Lanterns");
  await ada.press("Add a bot");
  await ada.press("Start");
  await cy.page.goto(link);
  await cy.press("Just watch");
  await cy.sees("The players appear after 10 seconds.");
  await expect(cy.page.locator(".bearer-tag:visible")).toHaveCount(0);
  await cy.sees("You see everything, 10 seconds late.");
  await expect(cy.page.locator(".bearer-tag:visible")).toHaveCount(2);
});
