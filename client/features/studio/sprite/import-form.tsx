import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { MOST_FILE_BYTES, MOST_FILE_MB } from "../../../../shared/core/limits.ts";
import { counted } from "../../../../shared/core/text.ts";
import { USUAL_FACING_SIDE } from "../../../../shared/scenes/models/facings.ts";
import { type Pixels, readPng } from "../../../../shared/scenes/png.ts";
import { inFile } from "../../../../shared/scenes/siblings.ts";
import type { Files } from "../../../../shared/features/studio/codec.ts";
import {
  type Grid,
  importAtlas,
  type Imported,
  importFrames,
  importGif,
  importModel,
  importSheet,
  isAtlas,
  LARGEST_FACING,
  pathsEnding,
} from "../../../../shared/features/studio/sprite/importing.ts";
import { useTask } from "../../../ui/hooks.ts";
import { ErrorText } from "../../../ui/notice.tsx";
import { FileButton } from "../ui/buttons.tsx";
import { NumberField, SelectField } from "../ui/fields.tsx";
import { useReading } from "../ui/use-reading.ts";
import { PixelView, zoomToFit } from "./pixel-view.tsx";

const MOST_SHOWN = 60;
const TYPES = [".png", ".gif", ".json", ".txt", ".obj", ".mtl"];

/** What was picked, and the size of its frames where the user has a say. */
type Source = { files: Files; warnings: string[] } & (
  | { kind: "frames" }
  | { kind: "sheet"; sheet: Pixels; grid: Grid }
  | ({ kind: "atlas" | "gif" } & Choice)
  | ({ kind: "model"; side: number } & Choice)
);

/** The file that is read, among those of its kind. */
interface Choice {
  path: string;
  paths: string[];
}

const GRID_FIELDS = [
  { field: "width", label: "Frame width", least: 1, side: "width" },
  { field: "height", label: "Frame height", least: 1, side: "height" },
  { field: "gapAcross", label: "Gap across", least: 0, side: "width" },
  { field: "gapDown", label: "Gap down", least: 0, side: "height" },
  { field: "margin", label: "Margin", least: 0, side: "width" },
] as const;

interface ImportFormProps {
  /** The buttons that take the frames. */
  actions: (imported: Imported) => ComponentChildren;
  /** Other choices, shown until there are frames. */
  children?: ComponentChildren;
}

/** Reads the user's files and shows the frames that they give. */
export function ImportForm({ actions, children }: ImportFormProps): JSX.Element {
  const [source, setSource] = useState<Source | null>(null);
  const task = useTask();
  const {
    result: imported,
    error,
    isBusy,
  } = useReading(source, async (chosen) => {
    const found = await importFrom(chosen);
    return { ...found, warnings: [...chosen.warnings, ...found.warnings] };
  });
  function pick(files: File[]): void {
    setSource(null);
    task.run(async () => setSource(await sourceOf(files)));
  }
  return (
    <div class="stack">
      {(!source || (error && !hasFields(source))) && children}
      <div class="pair">
        <FileButton label="Choose files" accept={TYPES.join()} multiple onFiles={pick} />
        <FileButton label="Choose a folder" folder onFiles={pick} />
      </div>
      {!source && (
        <small class="soft">
          A PNG, a GIF, a PNG for each frame, a sheet with or without Aseprite's or TexturePacker's JSON, or
          an OBJ model with its MTL file and textures.
        </small>
      )}
      {source && "paths" in source && source.paths.length > 1 && (
        <SelectField
          label="File"
          value={source.path}
          choices={source.paths}
          onChange={(path) => setSource({ ...source, path })}
        />
      )}
      {source?.kind === "sheet" && (
        <div class="pair">
          {GRID_FIELDS.map(({ field, label, least, side }) => (
            <NumberField
              key={field}
              label={label}
              value={source.grid[field] ?? 0}
              least={least}
              most={source.sheet[side]}
              onChange={(to) => setSource({ ...source, grid: { ...source.grid, [field]: to } })}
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
          onChange={(side) => setSource({ ...source, side })}
        />
      )}
      {(task.isBusy || isBusy) && <p role="status">Reading…</p>}
      <ErrorText text={task.error || error} />
      {imported && <Found imported={imported} />}
      {imported && actions(imported)}
    </div>
  );
}

const hasFields = (source: Source): boolean => source.kind === "sheet" || source.kind === "model";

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
  const [models, jsons, pngs, gifs] = [".obj", ".json", ".png", ".gif"].map((type) =>
    pathsEnding(files, type),
  ) as [string[], string[], string[], string[]];
  const atlases = jsons.filter((path) => isAtlas(files, path));
  const warnings = jsons
    .filter((path) => !atlases.includes(path))
    .map((path) => `${path} is left out: it is not a sheet's JSON from Aseprite or TexturePacker.`);
  const among = (paths: string[]): Choice & Pick<Source, "files" | "warnings"> => ({
    files,
    warnings,
    paths,
    path: paths[0] ?? "",
  });
  if (models.length > 0) return { kind: "model", side: USUAL_FACING_SIDE, ...among(models) };
  if (atlases.length > 0) return { kind: "atlas", ...among(atlases) };
  if (gifs.length > 0 && pngs.length === 0) return { kind: "gif", ...among(gifs) };
  warnings.push(...gifs.map((path) => `${path} is left out. To import it, choose it without any PNG.`));
  const [path] = pngs;
  if (path === undefined || pngs.length > 1 || pathsEnding(files, ".txt").length > 0)
    return { kind: "frames", files, warnings };
  const sheet = await inFile(path, () => readPng(files.get(path) as Uint8Array));
  // A row of three or more squares is most likely a sheet.
  const isStrip = sheet.width % sheet.height === 0 && sheet.width > 2 * sheet.height;
  const grid = { width: isStrip ? sheet.height : sheet.width, height: sheet.height };
  return { kind: "sheet", files, warnings, sheet, grid };
}

async function importFrom(source: Source): Promise<Imported> {
  switch (source.kind) {
    case "model":
      return importModel(source.files, source.path, source.side);
    case "atlas":
      return importAtlas(source.files, source.path);
    case "gif":
      return importGif(source.files, source.path);
    case "frames":
      return importFrames(source.files);
    case "sheet": {
      const { sheet, grid } = source;
      const isWhole = grid.width === sheet.width && grid.height === sheet.height && !grid.margin;
      return isWhole ? importFrames(source.files) : importSheet(sheet, grid);
    }
  }
}
