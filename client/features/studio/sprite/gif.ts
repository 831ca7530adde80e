import { applyPalette, GIFEncoder, quantize } from "gifenc";
import { FRAME_MS } from "../../../../shared/scenes/frames.ts";
import { blank, type Pixels } from "../../../../shared/scenes/png.ts";
import { paste } from "../../../../shared/features/studio/pictures/marks.ts";
import { checkSize } from "../../../../shared/features/studio/pictures/steps.ts";
import { cellOf } from "../../../../shared/features/studio/sprite/sheet.ts";

/** The first of a GIF's 256 colours stands for clear. */
const MOST_COLOURS = 255;

/** A loop of `ms` a frame. A GIF has no half transparency: what is under half opaque is clear. */
export function gifOf(frames: (Pixels | null)[], scale: number, ms = FRAME_MS): Uint8Array {
  const cell = cellOf(frames);
  const [width, height] = [cell.width * scale, cell.height * scale];
  checkSize(width, height);
  const gif = GIFEncoder();
  frames.forEach((frame, i) => {
    const whole = blank(cell.width, cell.height);
    if (frame) paste(whole, frame, 0, 0);
    const { palette, indices } = indexed(whole.data);
    const scaled = new Uint8Array(width * height).map(
      (_, at) => indices[Math.floor(at / width / scale) * cell.width + Math.floor((at % width) / scale)] ?? 0,
    );
    // Delays are whole hundredths of a second, so they take turns at being rounded up.
    const delay = 10 * (Math.round(((i + 1) * ms) / 10) - Math.round((i * ms) / 10));
    gif.writeFrame(scaled, width, height, { palette, delay, transparent: true, transparentIndex: 0 });
  });
  gif.finish();
  return gif.bytes();
}

/** The quantizer merges close colours even when there is room for them all, so it is only used when there is not. */
function indexed(data: Uint8Array): { palette: number[][]; indices: Uint8Array } {
  const isClear = (at: number): boolean => (data[at * 4 + 3] ?? 0) < 128;
  const view = new DataView(data.buffer);
  const exact = new Map<number, number>();
  const indices = new Uint8Array(data.length / 4).map((_, at) => {
    if (isClear(at) || exact.size > MOST_COLOURS) return 0;
    const colour = view.getUint32(at * 4) >>> 8;
    if (!exact.has(colour)) exact.set(colour, exact.size + 1);
    return exact.get(colour) ?? 0;
  });
  if (exact.size <= MOST_COLOURS) {
    return { palette: [0, ...exact.keys()].map((rgb) => [rgb >> 16, (rgb >> 8) & 255, rgb & 255]), indices };
  }
  const nearest = quantize(data, MOST_COLOURS);
  return {
    palette: [[0, 0, 0], ...nearest],
    indices: applyPalette(data, nearest).map((index, at) => (isClear(at) ? 0 : index + 1)),
  };
}
