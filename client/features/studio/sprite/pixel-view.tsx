import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Pixels } from "../../../../shared/scenes/png.ts";
import { showPixels } from "./show-pixels.ts";

interface PixelViewProps {
  pixels: Pixels | null;
  zoom: number;
  opacity?: number;
}

export function PixelView({ pixels, zoom, opacity }: PixelViewProps): JSX.Element | null {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (canvas.current && pixels) showPixels(canvas.current, pixels);
  }, [pixels]);
  if (!pixels) return null;
  const size = { width: `${pixels.width * zoom}px`, height: `${pixels.height * zoom}px` };
  return (
    <canvas ref={canvas} style={{ ...size, opacity, imageRendering: zoom < 1 ? "auto" : "pixelated" }} />
  );
}

/** A whole number, unless the picture has to shrink. */
export function zoomToFit(
  size: { width: number; height: number } | null,
  width: number,
  height: number,
): number {
  const room = size ? Math.min(width / size.width, height / size.height) : 1;
  return room < 1 ? room : Math.floor(room);
}
