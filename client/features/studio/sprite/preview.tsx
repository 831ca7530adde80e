import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { FRAME_MS } from "../../../../shared/scenes/frames.ts";
import { IconButton } from "../../../ui/icon.tsx";
import type { Easel } from "./easel.ts";
import { PixelView, zoomToFit } from "./pixel-view.tsx";

/** Plays at the game's pace, with the stroke under way. Paused, it shows the chosen frame. */
export function Preview({ easel }: { easel: Easel }): JSX.Element {
  const [isPlaying, setIsPlaying] = useState(() => !matchMedia("(prefers-reduced-motion: reduce)").matches);
  const [tick, setTick] = useState(0);
  const frames = easel.playedFrames;
  const isMoving = isPlaying && frames.length > 1;
  const pace = easel.animation?.ms ?? FRAME_MS;
  useEffect(() => {
    const timer = isMoving ? setInterval(() => setTick((last) => last + 1), pace) : undefined;
    return () => clearInterval(timer);
  }, [isMoving, pace]);
  const number = (isPlaying ? frames[tick % frames.length] : undefined) ?? easel.number;
  const pixels = easel.shown(number);
  return (
    <div class="sprite-preview">
      <div class="chequer" role="img" aria-label="Preview">
        <PixelView pixels={pixels} zoom={zoomToFit(pixels, 200, 128)} />
      </div>
      <IconButton
        icon={isPlaying ? "pause" : "play"}
        label={isPlaying ? "Pause the preview" : "Play the preview"}
        onClick={() => setIsPlaying(!isPlaying)}
      />
    </div>
  );
}
