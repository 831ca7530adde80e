// The tile tools in one editor's hand: what is chosen, and the stroke under way.
import { computed, signal } from "@preact/signals";
import { keyOf } from "../../../../shared/scenes/names.ts";
import type { Point } from "../../../../shared/scenes/shapes.ts";
import type { Span } from "../../../../shared/features/studio/scene/tile-strokes.ts";
import {
  addGrid,
  cellAt,
  type Grid,
  newGrid,
  type Sheet,
  sheetIn,
  TileGesture,
  type TileTool,
} from "../../../../shared/features/studio/scene/tile-tools.ts";
import type { Editing } from "./editing.ts";
import type { Gesture, Keys } from "./gestures.ts";

const SHIPPED_SHEET: Sheet = { name: "ground-tiles", tileW: 16, tileH: 16 };

export class Tiler {
  readonly tool = signal<TileTool>("pencil");
  readonly chosenSheet = signal<Sheet | null>(null);
  /** Its place on the sheet, from 0. */
  readonly tile = signal(0);
  readonly chosenLayer = signal<string | null>(null);
  /** The cells under the pointer or the stroke. */
  readonly cover = signal<{ spans: Span[]; erases: boolean } | null>(null);
  readonly #editing: Editing;

  /** As the scene declares it, if it does. */
  readonly sheet = computed((): Sheet & { first?: number } => {
    const { tileSets } = this.#editing.draft.value.scene;
    const wanted = this.chosenSheet.value ?? tileSets[0] ?? SHIPPED_SHEET;
    return tileSets.find(({ name }) => keyOf(name) === keyOf(wanted.name)) ?? wanted;
  });

  /** With no `row`, the first stroke makes it. */
  readonly layer = computed((): { grid: Grid; row?: string } => {
    const draft = this.#editing.draft.value;
    const layers = draft.scene.tileLayers.map((grid) => ({ grid, row: draft.rowAt(grid.line).id }));
    const chosen = layers.find(({ row }) => row === this.chosenLayer.value);
    return chosen ?? layers[0] ?? { grid: newGrid(draft, this.sheet.value) };
  });

  constructor(editing: Editing) {
    this.#editing = editing;
  }

  addLayer(): void {
    this.#editing.edit((edit) => {
      this.chosenLayer.value = addGrid(edit, newGrid(edit.draft, this.sheet.value));
    });
  }

  hover(at: Point | null): void {
    const cell = at && cellAt(this.layer.value.grid, at);
    this.cover.value = cell && {
      spans: [{ row: cell.y, from: cell.x, to: cell.x + 1 }],
      erases: this.tool.value === "eraser",
    };
  }

  /** The right button erases, with whichever tool. */
  begin(at: Point, { button }: Keys): Gesture {
    const { draft } = this.#editing;
    const gesture = new TileGesture(draft.peek().scene, this.layer.value.grid, this.tool.value, at);
    const erases = button === 2 || this.tool.value === "eraser";
    this.cover.value = { spans: gesture.spans, erases };
    return {
      move: (to, { shiftKey }) => {
        gesture.moveTo(to, shiftKey);
        this.cover.value = { spans: gesture.spans, erases };
      },
      end: () => this.#paint(gesture.spans, erases),
    };
  }

  #paint(spans: Span[], erases: boolean): void {
    const { grid, row } = this.layer.value;
    if (spans.length === 0 || (erases && row === undefined)) return;
    this.#editing.edit((edit) => {
      const layer = row ?? addGrid(edit, grid);
      if (erases) return edit.paintTiles({ layer, tile: 0, spans });
      const { id, first } = sheetIn(edit, this.sheet.value, this.#editing.assets.peek());
      edit.paintTiles({ layer, sheet: id, tile: first + this.tile.value, spans });
    });
    this.#editing.show(grid.layer as 0 | 1 | 2, true);
  }
}
