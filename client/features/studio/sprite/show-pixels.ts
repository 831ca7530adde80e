import type { Pixels } from "../../../../shared/scenes/png.ts";

/** For showing only: a canvas changes the colours of pixels that are not opaque, so nothing is read back. */
export function showPixels(canvas: HTMLCanvasElement, { width, height, data }: Pixels): void {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
  const bytes = new Uint8ClampedArray(data.buffer as ArrayBuffer, data.byteOffset, data.length);
  canvas.getContext("2d")?.putImageData(new ImageData(bytes, width, height), 0, 0);
}
