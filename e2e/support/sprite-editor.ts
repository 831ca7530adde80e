import { expect } from "@playwright/test";
import { beginNew } from "./studio.ts";

/** The sprite editor on a player's page. Points are the frame's pixels, as `[x, y]`. */
export class SpriteEditor {
  constructor(player) {
    Object.assign(this, { player, page: player.page });
    this.paper = this.page.getByRole("img", { name: /^Frame \d+, / });
  }

  async create(name) {
    await beginNew(this.page, "sprite", name);
    await this.player.press("Start with a clear canvas");
    await expect(this.paper).toBeVisible();
  }

  /** Where the middles of pixels are on the page. */
  async places(...points) {
    const box = await this.paper.boundingBox();
    const zoom = box.width / Number(/(\d+)×/.exec(await this.paper.getAttribute("aria-label"))[1]);
    return points.map(([x, y]) => ({ x: box.x + (x + 0.5) * zoom, y: box.y + (y + 0.5) * zoom }));
  }

  /** Presses at the first point and moves through the rest, without letting go. */
  async hold(...points) {
    for (const [i, { x, y }] of (await this.places(...points)).entries()) {
      await this.page.mouse.move(x, y);
      if (i === 0) await this.page.mouse.down();
    }
  }

  /** `colour` is a name in the palette. */
  async draw(tool, colour, ...points) {
    await this.player.press(colour);
    await this.player.press(tool);
    await this.hold(...points);
    await this.page.mouse.up();
  }

  /** A 16×16 ball, red in frame 0 and gold in frame 1, with `Idle 0 1`. It is left unsaved. */
  async drawTwoFrames(name) {
    await this.create(name);
    await this.draw("Ellipse", "ink", [1, 1], [14, 14]);
    await this.draw("Fill", "red", [8, 8]);
    await this.player.press("Duplicate the frame");
    await this.draw("Fill", "gold", [8, 8]);
    await this.player.press("Add an animation");
    await expect(this.page.getByLabel("Frame list")).toHaveValue("0 1");
  }

  /** Gives files, as `{ name: bytes }`, to a button that asks for some. */
  async choose(button, files) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.player.press(button);
    const list = Object.entries(files).map(([name, bytes]) => ({
      name,
      mimeType: "",
      buffer: Buffer.from(bytes),
    }));
    await (await chooser).setFiles(list);
  }
}
