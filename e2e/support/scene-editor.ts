import { expect } from "@playwright/test";
import { drawn } from "./screen.ts";
import { beginNew } from "./studio.ts";

/** The Studio's scene editor, used by pointer and keyboard. Points are `[x, y]` in the scene's pixels. */
export class SceneEditor {
  constructor(page) {
    this.page = page;
    this.view = page.getByRole("application", { name: "Scene" });
    this.things = page.getByRole("complementary", { name: "Things" });
    this.properties = page.getByRole("complementary", { name: "Properties" });
  }

  static async create(page, name, how = "Start from nothing") {
    const dialog = await beginNew(page, "scene", name);
    await dialog.getByRole("button", { name: how }).click();
    return new SceneEditor(page).ready();
  }

  /** Pauses the preview too, which spares a slow machine. */
  async ready() {
    await expect(this.view).toHaveAttribute("data-view", /./);
    await expect(this.view).toHaveAttribute("aria-busy", "false");
    await this.press("Pause");
    await drawn(this.page);
    return this;
  }

  press(name, within = this.page) {
    return within.getByRole("button", { name, exact: true }).click();
  }

  async onScreen([x, y]) {
    const [left, top, zoom] = (await this.view.getAttribute("data-view")).split(" ").map(Number);
    const box = await this.view.boundingBox();
    return [box.x + (x - left) * zoom, box.y + (y - top) * zoom];
  }

  async click(at) {
    await this.page.mouse.click(...(await this.onScreen(at)));
  }

  /** Leaves the button down. */
  async hold(from, to) {
    await this.page.mouse.move(...(await this.onScreen(from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.onScreen(to)), { steps: 3 });
  }

  async drag(from, to) {
    await this.hold(from, to);
    await this.page.mouse.up();
  }

  /** Takes a thing from the palette by its label, and puts its middle at a point, or drags it out between two. */
  async place(label, at, to) {
    await this.press("Palette", this.things);
    await this.things.getByLabel("Search the palette").fill(label);
    await this.things.getByRole("button", { name: label, exact: true }).first().click();
    await (to ? this.drag(at, to) : this.click(at));
    await this.page.keyboard.press("Escape");
  }

  field(label) {
    return this.properties.getByLabel(label, { exact: true });
  }

  /** The selected thing's line in the file. */
  get line() {
    return this.properties.getByLabel(/^Line \d+$/);
  }

  /**
   * In a new scene, whose player's feet are at 240,160: a sprite, a fire and a light, a wall from x 300 to 316
   * to the player's right, and an entrance from x 150 to 180 to their left.
   */
  async build({ sprite = "oak", fire = "campfire", leadsTo = "Shore" } = {}) {
    await this.place(sprite, [100, 60]);
    await this.place(fire, [240, 90]);
    await this.place("Point light", [260, 90], [360, 90]);
    await this.press("Turn lighting on");
    await this.place("Wall", [300, 100], [316, 220]);
    await this.place("Entrance", [150, 120], [180, 200]);
    await this.field("Leads to").selectOption(leadsTo);
  }
}
