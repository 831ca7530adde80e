import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { LARGEST_PICTURE } from "../../../../shared/scenes/assets.ts";
import { writePng } from "../../../../shared/scenes/png.ts";
import { resizeFrames, type Size } from "../../../../shared/features/studio/sprite/frames.ts";
import { addImported, type Imported } from "../../../../shared/features/studio/sprite/importing.ts";
import { cellOf, sheetOf } from "../../../../shared/features/studio/sprite/sheet.ts";
import { Dialog } from "../../../ui/dialog.tsx";
import { useTask } from "../../../ui/hooks.ts";
import { ErrorText } from "../../../ui/notice.tsx";
import { NumberField } from "../ui/fields.tsx";
import { download } from "../workspace.ts";
import type { Easel } from "./easel.ts";
import { gifOf } from "./gif.ts";
import { ImportForm } from "./import-form.tsx";

const ANCHORS = ["Top", "Middle", "Bottom"].flatMap((row, y) =>
  ["left", "centre", "right"].map((column, x) => ({ label: `${row} ${column}`, x: x / 2, y: y / 2 })),
);

interface DialogProps {
  easel: Easel;
  onClose: () => void;
}

export function ImportDialog({ easel, onClose }: DialogProps): JSX.Element {
  const task = useTask();
  const take = (imported: Imported, replaces: boolean): void =>
    task.run(async () => {
      easel.session.edit(() => easel.choose(addImported(easel.doc, imported, replaces)[0]));
      onClose();
    });
  return (
    <Dialog title="Import" onClose={onClose}>
      <ImportForm
        actions={(imported) => (
          <div class="pair">
            <button type="button" class="primary" onClick={() => take(imported, false)}>
              Add to the frames
            </button>
            <button type="button" onClick={() => take(imported, true)}>
              Replace them all
            </button>
          </div>
        )}
      />
      <ErrorText text={task.error} />
    </Dialog>
  );
}

export function ExportDialog({ easel, onClose }: DialogProps): JSX.Element {
  const [scale, setScale] = useState(1);
  const task = useTask();
  const [{ name }, { animation }] = [easel.session.thing, easel];
  const frames = easel.frames.map((_, number) => easel.shown(number));
  const played = easel.playedFrames.map((number) => frames[number] ?? null);
  const { width, height } = cellOf(frames);
  const gifName = animation ? `${name}-${animation.name}.gif` : `${name}.gif`;
  return (
    <Dialog title="Export" onClose={onClose}>
      <p class="soft">
        A sheet has every frame, each in a cell of {width}×{height}.
      </p>
      <button
        type="button"
        onClick={() => task.run(async () => download(`${name}.png`, writePng(sheetOf(frames))))}
      >
        Download a sheet
      </button>
      <p class="soft">A GIF plays what the preview does: {animation?.name ?? "every frame"}.</p>
      <div class="pair">
        <NumberField
          label="Scale"
          value={scale}
          least={1}
          most={32}
          onChange={(to) => setScale(Math.round(to))}
        />
        <button
          type="button"
          disabled={played.length === 0}
          onClick={() => task.run(async () => download(gifName, gifOf(played, scale, animation?.ms)))}
        >
          Download a GIF
        </button>
      </div>
      <ErrorText text={task.error} />
    </Dialog>
  );
}

export function SizeDialog({ easel, onClose }: DialogProps): JSX.Element {
  const [size, setSize] = useState(easel.size);
  const [anchor, setAnchor] = useState({ x: 0.5, y: 0.5 });
  const task = useTask();
  const resize = (): void =>
    task.run(async () => {
      easel.session.edit(() => resizeFrames(easel.doc, size, anchor));
      onClose();
    });
  return (
    <Dialog title="Canvas size" onClose={onClose}>
      <SizeFields size={size} onChange={setSize} />
      <fieldset class="stack tight">
        <legend>What stays put</legend>
        <div class="sprite-anchors">
          {ANCHORS.map(({ label, x, y }) => (
            <button
              key={label}
              type="button"
              aria-label={label}
              title={label}
              aria-pressed={x === anchor.x && y === anchor.y}
              onClick={() => setAnchor({ x, y })}
            >
              {x === anchor.x && y === anchor.y && "●"}
            </button>
          ))}
        </div>
      </fieldset>
      <ErrorText text={task.error} />
      <button type="button" class="primary" onClick={resize}>
        Resize every frame
      </button>
    </Dialog>
  );
}

export function SizeFields({ size, onChange }: { size: Size; onChange: (size: Size) => void }): JSX.Element {
  const limits = { least: 1, most: LARGEST_PICTURE };
  return (
    <div class="pair">
      <NumberField
        label="Width"
        value={size.width}
        {...limits}
        onChange={(width) => onChange({ ...size, width })}
      />
      <NumberField
        label="Height"
        value={size.height}
        {...limits}
        onChange={(height) => onChange({ ...size, height })}
      />
    </div>
  );
}
