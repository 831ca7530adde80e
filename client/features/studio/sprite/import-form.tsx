import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { MOST_FILE_BYTES, MOST_FILE_MB } from "../../../../shared/core/limits.ts";
import { counted } from "../../../../shared/core/text.ts";
import { USUAL_FACING_SIDE } from "../../../../shared/scenes/models/facings.ts";
import { type Pixels, readPng } from "../../../../shared/scenes/png.ts";
import { inFile } from "../../../../shared/scenes/siblings.ts";
import type { Files } from "../../../../shared/features/studio/codec.ts";
import type { Size } from "../../../../shared/features/studio/sprite/frames.ts";
import {
  type Imported,
  importFrames,
  importModel,
  importSheet,
  LARGEST_FACING,
  pathsEnding,
} from "../../../../shared/features/studio/sprite/importing.ts";
import { useTask } from "../../../ui/hooks.ts";
import { ErrorText } from "../../../ui/notice.tsx";
import { FileButton } from "../ui/buttons.tsx";
import { NumberField } from "../ui/fields.tsx";
import { PixelView, zoomToFit } from "./pixel-view.tsx";

const MOST_SHOWN = 60;
const TYPES = [".png", ".txt", ".obj", ".mtl"];

/** What was picked, and the size of its frames where the user has a say. */
type Source = { files: Files } & (
  | { kind: "frames" }
  | { kind: "sheet"; sheet: Pixels; size: Size }
  | { kind: "model"; path: string; side: number }
);

interface ImportFormProps {
  /** The buttons that take the frames. */
  actions: (imported: Imported) => ComponentChildren;
  /** Other choices, shown until there are frames. */
  children?: ComponentChildren;
}

/** Reads the user's files and shows the frames that they give. */
export function ImportForm({ actions, children }: ImportFormProps): JSX.Element {
  const [source, setSource] = useState<Source | null>(null);
  const [imported, setImported] = useState<Imported | null>(null);
  const task = useTask();
  async function use(next: Source): Promise<void> {
    setSource(next);
    setImported(await importFrom(next));
  }
  function change(work: () => Promise<Source>): void {
    setImported(null);
    task.run(async () => use(await work()));
  }
  function pick(files: File[]): void {
    setSource(null);
    change(() => sourceOf(files));
  }
  return (
    <div class="stack">
      {(!source || (source.kind === "frames" && !imported)) && children}
      <div class="pair">
        <FileButton label="Choose files" accept={TYPES.join()} multiple onFiles={pick} />
        <FileButton label="Choose a folder" folder onFiles={pick} />
      </div>
      {!source && (
        <small class="soft">
          A PNG, a sheet of frames, a PNG for each frame, or an OBJ model with its MTL file and textures.
        </small>
      )}
      {source?.kind === "sheet" && (
        <div class="pair">
          {(["width", "height"] as const).map((side) => (
            <NumberField
              key={side}
              label={`Frame ${side}`}
              value={source.size[side]}
              least={1}
              most={source.sheet[side]}
              onChange={(to) => change(async () => ({ ...source, size: { ...source.size, [side]: to } }))}
            />
          ))}
        </div>
      )}
      {source?.kind === "model" && (
        <NumberField
          label="Frame size"
          value={source.side}
          least={1}
          most={LARGEST_FACING}
          onChange={(side) => change(async () => ({ ...source, side }))}
        />
      )}
      {task.isBusy && <p role="status">Reading…</p>}
      <ErrorText text={task.error} />
      {imported && <Found imported={imported} />}
      {imported && actions(imported)}
    </div>
  );
}

function Found({ imported: { frames, warnings } }: { imported: Imported }): JSX.Element {
  return (
    <>
      <ol class="sprite-found" aria-hidden="true">
        {frames.slice(0, MOST_SHOWN).map(({ pixels }, i) => (
          <li key={i} class="chequer">
            <PixelView pixels={pixels} zoom={zoomToFit(pixels, frames.length > 1 ? 72 : 300, 72)} />
          </li>
        ))}
      </ol>
      <p role="status">{counted(frames.length, "frame")}</p>
      {warnings.slice(0, 5).map((warning) => (
        <small key={warning} class="soft">
          {warning}
        </small>
      ))}
    </>
  );
}

async function sourceOf(picked: File[]): Promise<Source> {
  const wanted = picked.filter(({ name }) => TYPES.some((type) => name.toLowerCase().endsWith(type)));
  if (wanted.reduce((sum, { size }) => sum + size, 0) > MOST_FILE_BYTES) {
    throw new Error(`An import can be at most ${MOST_FILE_MB} MB.`);
  }
  const files: Files = new Map();
  for (const file of wanted)
    files.set(file.webkitRelativePath || file.name, new Uint8Array(await file.arrayBuffer()));
  const [model] = pathsEnding(files, ".obj");
  if (model !== undefined) return { kind: "model", files, path: model, side: USUAL_FACING_SIDE };
  const [path] = pathsEnding(files, ".png");
  if (path === undefined || files.size > 1) return { kind: "frames", files };
  const sheet = await inFile(path, () => readPng(files.get(path) as Uint8Array));
  // A row of three or more squares is most likely a sheet.
  const isStrip = sheet.width % sheet.height === 0 && sheet.width > 2 * sheet.height;
  return {
    kind: "sheet",
    files,
    sheet,
    size: { width: isStrip ? sheet.height : sheet.width, height: sheet.height },
  };
}

async function importFrom(source: Source): Promise<Imported> {
  if (source.kind === "model") return importModel(source.files, source.path, source.side);
  if (source.kind === "frames") return importFrames(source.files);
  const { sheet, size } = source;
  const isWhole = size.width === sheet.width && size.height === sheet.height;
  return isWhole ? importFrames(source.files) : importSheet(sheet, size);
}
