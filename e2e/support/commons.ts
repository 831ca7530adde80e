import { expect } from "@playwright/test";
import { drawn } from "./screen.ts";

export const isIn = ({ page }, scene) =>
  expect(page.locator(".commons")).toHaveAttribute("data-scene", scene);

export async function enterCommons(player, url, scene) {
  await player.page.goto(`${url}commons?scene=${encodeURIComponent(scene)}`);
  await player.page.getByLabel("Your name").fill(player.name);
  await player.press("Walk in");
  await isIn(player, scene);
}

/** Where a player sees somebody's name: over the middle of their sprite's top edge, in the scene's pixels. */
export function placeOf({ page, name: own }, name = own) {
  const tag = page.locator(".name-tag").filter({ has: page.locator("bdi", { hasText: name }) });
  return tag.evaluate(({ style }) => ["--x", "--y"].map((axis) => Number(style.getPropertyValue(axis))));
}

/** Holds a key until `until` has resolved. */
export async function walk({ page }, key, until) {
  await page.keyboard.down(key);
  await until();
  await page.keyboard.up(key);
}

/** Taps or clicks a point of the scene. */
export async function pointAt({ page, isTouch }, x, y) {
  // In a new scene, the camera finds the player with the first frame.
  await drawn(page);
  const at = await page
    .locator(".commons-stage")
    .evaluate(({ scene }, point) => scene.camera.toScreen(point), { x, y });
  await (isTouch ? page.touchscreen.tap(at.x, at.y) : page.mouse.click(at.x, at.y));
}
