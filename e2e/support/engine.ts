import { join } from "node:path";
import { decode } from "fast-png";
import { build } from "vite";
import { slimPhaser } from "../../tools/scripts/slim-phaser.ts";

let script;

async function bundle() {
  const entry = join(import.meta.dirname, "engine-page.js");
  const lib = { entry, name: "page", formats: ["iife"] };
  const [{ output }] = await build({
    configFile: false,
    logLevel: "error",
    plugins: [slimPhaser()],
    build: { write: false, lib },
  });
  return output[0].code;
}

/** A page with nothing on it but the engine, which loads scenes from the host at `url`. It is `window.engine` there. */
export class EnginePage {
  static async open(page, url) {
    script ??= await bundle();
    const body = `<!doctype html><body style="margin:0;height:100vh;overflow:hidden"><script src="engine.js"></script>`;
    await page.route(`${url}engine`, (route) => route.fulfill({ contentType: "text/html", body }));
    await page.route(`${url}engine.js`, (route) =>
      route.fulfill({ contentType: "text/javascript; charset=utf-8", body: script }),
    );
    await page.setViewportSize({ width: 320, height: 240 });
    await page.goto(`${url}engine`);
    return Object.assign(new EnginePage(), { page });
  }

  /** Sizes the page to the scene, or to the part of it that is given, and shows that at zoom 1. */
  async show(name, part) {
    await this.page.evaluate((scene) => window.engine.open(scene), name);
    const { x, y, w, h } = part ?? (await this.page.evaluate(() => window.engine.scene.camera.area));
    await this.page.setViewportSize({ width: w, height: h });
    await this.page.waitForFunction(
      (size) => {
        const { width, height } = window.engine.scene.camera.stage;
        return width === size.w && height === size.h;
      },
      { w, h },
    );
    await this.run(
      ({ scene: { camera } }, middle) => {
        camera.area = null;
        camera.zoomTo(1);
        camera.lookAt(middle);
      },
      { x: x + Math.round(w / 2), y: y + Math.round(h / 2) },
    );
  }

  /** Calls a function with `window.engine` in the page, and waits for the next frame. */
  async run(change, argument) {
    const result = await this.page.evaluate(`(${change})(window.engine, ${JSON.stringify(argument)})`);
    await this.page.evaluate(() => window.engine.drawn());
    return result;
  }

  at(ms) {
    return this.run((engine, time) => void (engine.time = time), ms);
  }

  /** What is on the screen, with `rgb(x, y)` for one pixel. Where nothing is drawn it is the palette's ink. */
  async picture() {
    const image = decode(await this.page.screenshot());
    const rgb = (x, y) => [0, 1, 2].map((i) => image.data[(y * image.width + x) * image.channels + i]);
    return Object.assign(image, { rgb });
  }
}
