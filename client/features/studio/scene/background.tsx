import type { JSX } from "preact";
import {
  crop,
  faultOf,
  openPng,
  pixelsOf,
  readPaintable,
} from "../../../../shared/features/studio/pictures/picture.ts";
import { backgroundOf } from "../../../../shared/features/studio/scene/codec.ts";

import { PaintTools } from "../sprite/paint-tools.tsx";
import { FileButton } from "../ui/buttons.tsx";
import { useShortcuts } from "../ui/shortcuts.ts";
import { bytesOfFile } from "../workspace.ts";
import type { Editing } from "./editing.ts";
import { track } from "./track.ts";

/** The tools for `map.png`. */
export function Background({ editing }: { editing: Editing }): JSX.Element {
  useShortcuts(
    "Painting",
    editing.painter.shortcuts.filter(({ keys }) => keys !== "Escape"),
  );
  track(editing.paintings);
  const picture = backgroundOf(editing.session.doc);
  const [pixels, fault, { scene }] = [pixelsOf(picture), faultOf(picture), editing.draft.value];
  const [w, h] = [Math.ceil(scene.width), Math.ceil(scene.height)];
  const load = async (file: File): Promise<void> => {
    const png = await bytesOfFile(file);
    readPaintable(png);
    editing.edit(() => openPng(picture, png));
  };
  const fitScene = ({ width, height }: { width: number; height: number }): void =>
    editing.edit((edit) => {
      edit.set({ kind: "width", width });
      edit.set({ kind: "height", height });
    });
  return (
    <section class="scene-background stack tight" aria-label="Background">
      {fault ? <p class="error">{fault}</p> : <PaintTools painter={editing.painter} />}
      <FileButton label="Load a PNG" accept="image/png" onFiles={([file]) => file && load(file)} />
      {pixels && (pixels.width !== w || pixels.height !== h) && (
        <>
          <small class="soft">
            The picture is {pixels.width}×{pixels.height} and the scene is {w}×{h}.
          </small>
          <button type="button" onClick={() => fitScene(pixels)}>
            Resize the scene
          </button>
          <button type="button" onClick={() => editing.edit(() => crop(picture, { x: 0, y: 0, w, h }))}>
            Resize the picture
          </button>
        </>
      )}
    </section>
  );
}
