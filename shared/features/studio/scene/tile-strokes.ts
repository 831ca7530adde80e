// Tiles that several people paint at once. A stroke is kept beside the file's lines and laid over them when they are
// read, so two strokes in one row both survive, and an undo takes one out from under later ones.
import type * as Y from "yjs";
import { groupBy } from "../../../core/group-by.ts";
import { type Declared, sceneLanguage } from "../../../scenes/files/scene-file.ts";
import { runsOf, type TileRun } from "../../../scenes/files/tile-runs.ts";
import type { Draft, Row } from "./draft.ts";

/** How many columns and rows of a layer can be painted. */
export const PAINTED_CELLS = 2048;

const LAST_TILE = 99_999_999;

/** The cells of a row up to `to`, which is not among them. */
export type Span = Record<"row" | "from" | "to", number>;

export interface TileStroke {
  /** The rows that declare the layer, and the tile's sheet. */
  layer: string;
  sheet?: string;
  /** 0 erases. */
  tile: number;
  spans: Span[];
}

type Cell = Omit<TileRun, "count">;
type TileRow = Declared<"tileRow">;
const NONE: Cell = { tile: 0, flips: "" };

export function tileStrokesOf(doc: Y.Doc): Y.Array<unknown> {
  return doc.getArray("tile strokes");
}

/** Any editor can put anything in the list, and what is no stroke is skipped. */
export function readStrokes(values: readonly unknown[]): TileStroke[] {
  const isUpTo = (value: number | undefined, most: number): boolean =>
    value !== undefined && Number.isInteger(value) && value >= 0 && value <= most;
  const isSpan = (span: Partial<Span> | null): boolean =>
    [span?.row, span?.from, span?.to].every((place) => isUpTo(place, PAINTED_CELLS));
  return (values as (Partial<TileStroke> | null)[]).filter(
    (stroke): stroke is TileStroke =>
      isUpTo(stroke?.tile, LAST_TILE) && Array.isArray(stroke?.spans) && stroke.spans.every(isSpan),
  );
}

/** The rows with the strokes in them. A row of the grid that had no line gets one, in its place among its layer's. */
export function withStrokes(rows: readonly Row[], draft: Draft, strokes: readonly TileStroke[]): Row[] {
  const replaced = new Map<string, Row[]>();
  for (const [layer, own] of groupBy(strokes, (stroke) => stroke.layer)) {
    if (draft.row(layer)?.declaration?.kind !== "tileLayer") continue;
    const lines = rows.filter((row) => row.about.tileLayer === layer && row.declaration?.kind === "tileRow");
    const byRow = groupBy(lines, (line) => (line.declaration as TileRow).row);
    for (const [row, paint] of paintOf(own)) {
      const old = byRow.get(row) ?? [];
      const home = old.find((line) => endOf(line.declaration as TileRow) <= PAINTED_CELLS);
      for (const line of old) replaced.set(line.id, repainted(line, paint, line === home));
      if (home) continue;
      const declaration: TileRow = {
        kind: "tileRow",
        id: draft.idOf(layer) ?? "",
        column: 0,
        row,
        tiles: [],
      };
      const added = repainted({ id: `${layer}@${row}`, text: "", declaration, about: {} }, paint, true);
      const after = lines.findLast((line) => (line.declaration as TileRow).row <= row);
      const before = after ?? (draft.row(layer) as Row);
      replaced.set(before.id, [...(replaced.get(before.id) ?? [before]), ...added]);
    }
  }
  return rows.flatMap((row) => replaced.get(row.id) ?? row);
}

/** For each row of the grid in order, the tiles that its columns end up with. Unpainted columns are holes. */
function paintOf(strokes: readonly TileStroke[]): [row: number, tiles: number[]][] {
  const rows = new Map<number, number[]>();
  for (const { tile, spans } of strokes) {
    for (const { row, from, to } of spans) {
      const tiles = rows.get(row) ?? [];
      rows.set(row, tiles);
      for (let column = from; column < to; column++) tiles[column] = tile;
    }
  }
  return [...rows].sort(([a], [b]) => a - b);
}

function endOf({ column, tiles }: TileRow): number {
  return tiles.reduce((end, { count }) => end + count, column);
}

/** From column 0, with holes before the line's first. */
export function cellsOf({ column, tiles }: TileRow): Cell[] {
  const cells: Cell[] = [];
  for (const { tile, flips, count } of tiles)
    for (let i = 0; i < count; i++) cells[column++] = { tile, flips };
  return cells;
}

/** The painted tiles go into one line of a grid's row, and its other lines lose what lay there. An empty line goes. */
function repainted(line: Row, paint: readonly number[], isHome: boolean): Row[] {
  const said = line.declaration as TileRow;
  const cells = cellsOf(said);
  let isChanged = false;
  paint.forEach((painted, column) => {
    const [old, tile] = [cells[column] ?? NONE, isHome ? painted : 0];
    if (old.tile === tile && old.flips === "") return;
    cells[column] = { tile, flips: "" };
    isChanged = true;
  });
  if (!isChanged) return said.tiles.length > 0 ? [line] : [];
  const isTile = (cell: Cell | undefined): boolean => cell !== undefined && cell.tile > 0;
  const column = cells.findIndex(isTile);
  if (column < 0) return [];
  const kept = Array.from(cells.slice(column, cells.findLastIndex(isTile) + 1), (cell) => cell ?? NONE);
  const declaration = { ...said, column, tiles: runsOf(kept) };
  const old = line.text === "" ? undefined : { ...line, end: "" };
  return [{ ...line, declaration, text: sceneLanguage.line(declaration, old).text }];
}
