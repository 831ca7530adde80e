// An animated GIF of a television with phones beside it, made of screenshots.
import { writeFileSync } from "node:fs";
import { decode } from "fast-png";
import gifenc from "gifenc";

const [WIDTH, HEIGHT] = [1000, 384];
const CLEAR = 255;
const STYLE = `
  body { margin: 0; height: ${HEIGHT}px; display: flex; gap: 12px; align-items: center; justify-content: center; background: #e9e4d8 }
  img { box-sizing: content-box; height: 330px; border: 5px solid #22202b; border-radius: 14px }
  img:first-child { height: 350px; border-radius: 6px }`;

export class Film {
  #players;
  #frames = [];

  /** The first player is the television. */
  constructor(...players) {
    this.#players = players;
  }

  /** Takes a frame, which is to show for so long. */
  async take(ms) {
    const shots = await Promise.all(this.#players.map(({ page }) => page.screenshot({ scale: "css" })));
    this.#frames.push({ shots, ms });
  }

  /** `page` is any page to lay the frames out on. */
  async save(page, path) {
    await page.setViewportSize({ width: WIDTH, height: HEIGHT });
    const gif = gifenc.GIFEncoder();
    let last;
    for (const { shots, ms } of this.#frames) {
      const images = shots.map((shot) => `<img src="data:image/png;base64,${shot.toString("base64")}">`);
      await page.setContent(`<style>${STYLE}</style>${images.join("")}`);
      const pixels = opaque(decode(await page.screenshot()));
      const bytes = new Uint8Array(pixels.buffer);
      const palette = gifenc.quantize(bytes, CLEAR);
      // What has not changed is left clear, which keeps the file small.
      const indices = gifenc
        .applyPalette(bytes, palette)
        .map((index, i) => (last?.[i] === pixels[i] ? CLEAR : index));
      gif.writeFrame(indices, WIDTH, HEIGHT, {
        palette: Array.from({ length: 256 }, (_, i) => palette[i] ?? [0, 0, 0]),
        delay: ms,
        transparent: true,
        transparentIndex: CLEAR,
        dispose: 1,
      });
      last = pixels;
    }
    gif.finish();
    writeFileSync(path, gif.bytes());
  }
}

function opaque({ data, channels }) {
  return Uint32Array.from({ length: WIDTH * HEIGHT }, (_, i) => {
    const [r, g, b] = data.subarray(i * channels, i * channels + 3);
    return (255 << 24) | (b << 16) | (g << 8) | r;
  });
}
