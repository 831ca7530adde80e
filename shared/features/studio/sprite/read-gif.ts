import { GifReader } from "omggif";
import { Refusal, refusal } from "../../../core/refusal.ts";
import { evenlyPaced } from "../../../scenes/even-pace.ts";
import { blank } from "../../../scenes/png.ts";
import type { FramedSprite } from "../../../scenes/sheets/framed-sprite.ts";
import { copyOf, paste } from "../pictures/marks.ts";
import { checkSize } from "../pictures/steps.ts";
import { checkRoom } from "./frames.ts";

/** What a frame asks to be done with its area before the next is drawn. */
const [CLEAR, RESTORE] = [2, 3];
/** What browsers give a frame that states a hundredth of a second, or no time. */
const UNSTATED_MS = 100;

/** Each frame as it is seen. Throws a `Refusal` that says what is wrong with the file. */
export function readGif(bytes: Uint8Array): FramedSprite {
  if (String.fromCharCode(...bytes.subarray(0, 4)) !== "GIF8")
    throw refusal("bad-request", "It is not a GIF.");
  try {
    return spriteOf(new GifReader(bytes));
  } catch (error) {
    throw error instanceof Refusal ? error : refusal("bad-request", "The GIF is damaged, or cut short.");
  }
}

function spriteOf(gif: GifReader): FramedSprite {
  const { width, height } = gif;
  const infos = Array.from({ length: gif.numFrames() }, (_, i) => gif.frameInfo(i));
  if (infos.length === 0) throw refusal("bad-request", "The GIF has no frames.");
  checkSize(width, height);
  checkRoom(infos.length, infos.length * width * height);
  let canvas = blank(width, height);
  const frames = infos.map((info, i) => {
    if (info.x + info.width > width || info.y + info.height > height)
      throw refusal("bad-request", `Frame ${i} reaches outside the GIF, which is ${width}×${height}.`);
    const frame = copyOf(canvas);
    gif.decodeAndBlitFrameRGBA(i, frame.data);
    if (info.disposal !== RESTORE) canvas = copyOf(frame);
    if (info.disposal === CLEAR) paste(canvas, blank(info.width, info.height), info.x, info.y);
    return frame;
  });
  const timed = infos.map(({ delay }, frame) => ({ frame, ms: delay > 1 ? delay * 10 : UNSTATED_MS }));
  return { frames, animations: frames.length > 1 ? [evenlyPaced("Idle", timed)] : [] };
}
