// What keys and buttons do to the selection.
import { around } from "../../../../shared/scenes/area-index.ts";
import type { SceneDeclaration } from "../../../../shared/scenes/files/scene-file.ts";
import { contains, middleOf, type Point } from "../../../../shared/scenes/shapes.ts";
import { mirrored, outlineOf, snapped } from "../../../../shared/features/studio/scene/geometry.ts";
import {
  arrange,
  type Arrangement,
  copied,
  paste,
  shifted,
} from "../../../../shared/features/studio/scene/operations.ts";
import { type Editing, SELECT } from "./editing.ts";
import type { Preview } from "./preview.ts";

/** How far from its original a duplicate lies, without snapping. */
const ASIDE = 8;

export class Commands {
  readonly #editing: Editing;
  readonly #preview: Preview;

  constructor(editing: Editing, preview: Preview) {
    this.#editing = editing;
    this.#preview = preview;
  }

  selectAll(): void {
    this.#editing.select(this.#editing.picker.peek().all.map(({ id }) => id));
  }

  remove(): void {
    const rows = this.#editing.selected.peek();
    this.#editing.edit((edit) => rows.forEach(({ id }) => edit.remove(id)));
  }

  /** By a pixel, or by a step of the grid. */
  nudge({ x, y }: Point, isFar: boolean): void {
    const { draft, selection, assets, gridStep } = this.#editing;
    const step = isFar ? gridStep.peek() : 1;
    this.#editing.change(
      shifted(draft.peek(), selection.peek(), { x: x * step, y: y * step }, assets.peek()),
    );
  }

  arrange(how: Arrangement): void {
    const { selection, assets } = this.#editing;
    this.#editing.edit((edit) => arrange(edit, selection.peek(), how, assets.peek()));
  }

  mirror(side: "w" | "h"): void {
    this.#changeEach((said) => mirrored(said, side, this.#editing.assets.peek()));
  }

  toLayer(layer: number): void {
    this.#changeEach((said) => ("layer" in said ? { ...said, layer } : said));
  }

  /** The selection as lines of a scene's file. */
  copy(): string {
    const { draft, selection, assets } = this.#editing;
    return copied(draft.peek(), selection.peek(), assets.peek());
  }

  /** Around a point, or else in the middle of the view. */
  paste(text: string, at: Point | null): void {
    const to = at ?? middleOf(this.#preview.live.camera.view);
    this.#paste(text, (middle) =>
      snapped({ x: to.x - middle.x, y: to.y - middle.y }, this.#editing.snapStep),
    );
  }

  duplicate(): void {
    const aside = this.#editing.snaps.peek() ? this.#editing.gridStep.peek() : ASIDE;
    this.#paste(this.copy(), () => ({ x: aside, y: aside }));
  }

  /** Brings the selection into view. */
  reveal(): void {
    const { selected, assets } = this.#editing;
    const boxes = selected.peek().flatMap((row) => outlineOf(row.declaration, assets.peek()) ?? []);
    const middle = middleOf(around(boxes));
    if (boxes.length > 0 && !contains(this.#preview.live.camera.view, middle))
      this.#preview.lookAt(around(boxes));
  }

  zoom(direction: 1 | -1): void {
    this.#preview.live.camera.zoomStep(direction);
    this.#preview.wake();
  }

  #paste(text: string, shift: (middle: Point) => Point): void {
    this.#editing.edit((edit) => paste(edit, text, this.#editing.assets.peek(), shift));
    this.#editing.tool.value = SELECT;
  }

  #changeEach(change: (said: SceneDeclaration) => SceneDeclaration): void {
    this.#editing.change(
      this.#editing.selected
        .peek()
        .flatMap(({ id, declaration }) =>
          declaration ? [[id, change(declaration)] as [string, SceneDeclaration]] : [],
        ),
    );
  }
}
