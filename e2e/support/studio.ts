import { join } from "node:path";
import { expect, test as base } from "./test.ts";

/** A host whose workspace has not been made yet. */
export const test = base.extend({
  async content({ scratch }, use) {
    await use({ folder: join(scratch.folder(), "my workspace") });
  },
});

/** The editor link that the host printed, at the host's own address. */
export async function editorLink(host, thing = {}) {
  await expect.poll(() => host.stdout).toContain("studio#key=");
  const query = new URLSearchParams(thing).toString();
  return `${host.url}studio${query && `?${query}`}#${/key=[\w-]+/.exec(host.stdout)[0]}`;
}

export const saveState = (page) => page.getByRole("status", { name: "Save state" });

/** `thing` is such as `{ scene: "Tavern" }`. */
export async function openStudio(page, host, thing) {
  await page.goto(await editorLink(host, thing));
  if (thing) await expect(saveState(page)).toHaveText(/saved/i);
}

/** Opens the dialog for a new thing, and names it. */
export async function beginNew(page, kind, name) {
  await page.getByRole("button", { name: "Studio", exact: true }).click();
  await page.getByRole("button", { name: `New ${kind}` }).click();
  await page.getByRole("dialog").getByLabel("Name", { exact: true }).fill(name);
  return page.getByRole("dialog");
}

export async function save(page) {
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect(saveState(page)).toHaveText("Saved");
}

export async function dragBy(locator, dx, dy) {
  const { mouse } = locator.page();
  const { x, y, width, height } = await locator.boundingBox();
  await mouse.move(x + width / 2, y + height / 2);
  await mouse.down();
  await mouse.move(x + width / 2 + dx, y + height / 2 + dy, { steps: 3 });
  await mouse.up();
}
