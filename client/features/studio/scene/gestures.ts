// What a press on the stage does with each tool. Points are in the scene's pixels.
import { batch, signal } from "@preact/signals";
import { poseOf } from "../../../../shared/scenes/cast.ts";
import type { SceneDeclaration } from "../../../../shared/scenes/files/scene-file.ts";
import { type Box, contains, distance, moved, type Point } from "../../../../shared/scenes/shapes.ts";
import { crop, faultOf, pixelsOf } from "../../../../shared/features/studio/pictures/picture.ts";
import { backgroundOf } from "../../../../shared/features/studio/scene/codec.ts";
import {
  boxBetween,
  type Handle,
  handlesOf,
  isMarker,
  outlineOf,
  resized,
  snapped,
} from "../../../../shared/features/studio/scene/geometry.ts";
import { shifted, startAt } from "../../../../shared/features/studio/scene/operations.ts";
import { type Editing, SELECT } from "./editing.ts";
import { NOTHING, type Preview, type Proposal } from "./preview.ts";
import { isPaintedAt } from "./pictures.ts";

/** In CSS pixels. */
const HANDLE_REACH = 7;
const FINGER_REACH = 22;

export type Keys = Pick<
  PointerEvent,
  "shiftKey" | "altKey" | "ctrlKey" | "metaKey" | "button" | "pointerType"
>;

/** `move` is not called until the pointer has left the place where it went down. */
export interface Gesture {
  move?(to: Point, keys: Keys): void;
  end(hasMoved: boolean): void;
}

export class Gestures {
  readonly band = signal<Box | null>(null);
  /** What a click would put down. */
  readonly ghost = signal<SceneDeclaration | null>(null);
  readonly hovered = signal<string | null>(null);
  readonly #editing: Editing;
  readonly #preview: Preview;

  constructor(editing: Editing, preview: Preview) {
    this.#editing = editing;
    this.#preview = preview;
  }

  begin(at: Point, keys: Keys): Gesture {
    const editing = this.#editing;
    const tool = editing.tool.peek();
    if (tool.kind === "place") return this.#place(tool.said, at, keys);
    if (tool.kind === "paint") return this.#paint(at, keys);
    if (tool.kind === "tiles") return editing.tiler.begin(at, keys);
    if (tool.kind === "point") return { end: () => tool.take(snapped(at, this.#step(keys))) };
    if (tool.kind === "start") {
      return {
        end: () => {
          editing.edit((edit) => [startAt(edit, snapped(at, this.#step(keys)), editing.assets.peek())]);
          editing.tool.value = SELECT;
        },
      };
    }
    const handle = this.#handleAt(at, keys);
    if (handle) return this.#resize(handle, at);
    const under = this.#under(at);
    return under.length === 0 ? this.#band(at, keys) : this.#move(under, at, keys);
  }

  /** Returns the cursor for that place. */
  hover(at: Point | null, keys: Keys): string {
    const tool = this.#editing.tool.peek();
    this.ghost.value = at && tool.kind === "place" ? this.#placed(tool.said, at, keys) : null;
    this.hovered.value = at && tool.kind === "select" ? (this.#under(at)[0] ?? null) : null;
    this.#editing.tiler.hover(tool.kind === "tiles" ? at : null);
    if (tool.kind !== "select") return tool.kind === "pan" ? "grab" : "crosshair";
    const grip = at && this.#handleAt(at, keys)?.grip;
    return grip ? `${grip === "range" ? "ew" : grip}-resize` : this.hovered.peek() ? "move" : "default";
  }

  /** Leaves no trace of a gesture that is under way. */
  clear(): void {
    this.#preview.drag.value = NOTHING;
    this.band.value = this.ghost.value = this.#editing.tiler.cover.value = null;
    this.#editing.painter.cancel();
  }

  /** Control turns snapping the other way. */
  #step({ ctrlKey, metaKey }: Keys): number {
    const { snaps, gridStep } = this.#editing;
    return snaps.peek() !== (ctrlKey || metaKey) ? gridStep.peek() : 1;
  }

  #under(at: Point): string[] {
    const { picker, assets, draft } = this.#editing;
    const { cast, camera, roomTime } = this.#preview.live;
    const walking = [...(cast?.moving ?? [])]
      .filter((figure) => contains(moved({ x: 0, y: 0, ...figure.size }, poseOf(figure, roomTime)), at))
      .flatMap(({ sprite }) => draft.peek().find("sprite", sprite.id) ?? []);
    const placed = picker.peek().at(at, camera.zoom, (each) => isPaintedAt(each, at, assets.peek()));
    const markers = placed.filter(({ said }) => isMarker(said));
    return [...new Set([...markers.map(({ id }) => id), ...walking, ...placed.map(({ id }) => id)])];
  }

  #handleAt(at: Point, { pointerType }: Keys): Handle | undefined {
    const [only, other] = this.#editing.selected.peek();
    if (!only?.declaration || other) return undefined;
    const assets = this.#editing.assets.peek();
    const outline = outlineOf(only.declaration, assets);
    let reach = (pointerType === "touch" ? FINGER_REACH : HANDLE_REACH) / this.#preview.live.camera.zoom;
    // The middle of a small thing is still for moving it.
    if (outline && contains(outline, at)) reach = Math.min(reach, outline.w / 4, outline.h / 4);
    return handlesOf(only.declaration, assets)
      .filter((handle) => distance(handle, at) <= reach)
      .sort((a, b) => distance(a, at) - distance(b, at))[0];
  }

  #drop(): void {
    const lines = this.#preview.drag.peek();
    this.#editing.change(lines);
    this.#preview.drag.value = NOTHING;
  }

  #resize(handle: Handle, from: Point): Gesture {
    const { selected, assets, draft } = this.#editing;
    const id = selected.peek()[0]?.id ?? "";
    return {
      move: (to, keys) => {
        const said = draft.peek().row(id)?.declaration;
        const at = snapped({ x: handle.x + to.x - from.x, y: handle.y + to.y - from.y }, this.#step(keys));
        if (said)
          this.#propose(new Map([[id, resized(said, handle.grip, at, assets.peek(), keys.shiftKey)]]));
      },
      end: () => this.#drop(),
    };
  }

  /** Shift adds to the selection, and keeps a drag to one axis. Alt picks the next thing down. */
  #move(under: string[], from: Point, { shiftKey, altKey }: Keys): Gesture {
    const editing = this.#editing;
    const { selection, assets, draft } = editing;
    const known = under.findIndex((id) => selection.peek().has(id));
    const top = under[0] as string;
    // What is selected can be dragged from under other things, but a wide bound does not hold on to all inside it.
    const isHeld =
      known >= 0 &&
      !shiftKey &&
      (known === 0 || !("shape" in (draft.peek().row(under[known] as string)?.declaration ?? {})));
    const held = altKey
      ? (under[(known + 1) % under.length] as string)
      : isHeld
        ? (under[known] as string)
        : top;
    const wasSelected = selection.peek().has(held);
    if (!wasSelected) editing.select(shiftKey ? [...selection.peek(), held] : [held]);
    return {
      move: (to, keys) => {
        const corner = outlineOf(draft.peek().row(held)?.declaration ?? null, assets.peek());
        if (!corner) return;
        const [dx, dy] = [to.x - from.x, to.y - from.y];
        const goal = snapped({ x: corner.x + dx, y: corner.y + dy }, this.#step(keys));
        const by = { x: goal.x - corner.x, y: goal.y - corner.y };
        if (keys.shiftKey) by[Math.abs(dx) < Math.abs(dy) ? "x" : "y"] = 0;
        this.#propose(shifted(draft.peek(), selection.peek(), by, assets.peek()));
      },
      end: (hasMoved) => {
        if (hasMoved) this.#drop();
        else if (shiftKey && wasSelected) editing.toggle(held);
        else if (!shiftKey) editing.select([altKey ? held : top]);
      },
    };
  }

  #propose(lines: Proposal): void {
    this.#preview.drag.value = lines;
  }

  #band(from: Point, { shiftKey }: Keys): Gesture {
    const editing = this.#editing;
    return {
      move: (to) => void (this.band.value = boxBetween(from, to)),
      end: () => {
        const band = this.band.peek();
        const banded = band ? editing.picker.peek().banded(band) : [];
        editing.select([...(shiftKey ? editing.selection.peek() : []), ...banded.map(({ id }) => id)]);
      },
    };
  }

  /** With its middle at the point, or its corner on the grid. */
  #placed(said: SceneDeclaration, at: Point, keys: Keys): SceneDeclaration {
    const { w = 0, h = 0 } = outlineOf(said, this.#editing.assets.peek()) ?? {};
    const layer = "layer" in said ? { layer: this.#editing.layer.peek() } : {};
    return {
      ...said,
      ...layer,
      ...snapped({ x: at.x - w / 2, y: at.y - h / 2 }, this.#step(keys)),
    } as SceneDeclaration;
  }

  /** A drag draws a bound, gives a light or a sound its range, and carries anything else. */
  #place(said: SceneDeclaration, from: Point, pressed: Keys): Gesture {
    const first = (this.ghost.value = this.#placed(said, from, pressed));
    return {
      move: (to, keys) => {
        const [start, end] = [snapped(from, this.#step(keys)), snapped(to, this.#step(keys))];
        const { w, h, ...corner } = boxBetween(start, end);
        if ("shape" in said) this.ghost.value = { ...said, ...corner, w: Math.max(1, w), h: Math.max(1, h) };
        else if ("range" in first)
          this.ghost.value = resized(first, "range", end, this.#editing.assets.peek());
        else this.ghost.value = this.#placed(said, to, keys);
      },
      end: () => {
        const made = this.ghost.peek() ?? first;
        batch(() => {
          this.#editing.edit((edit) => [edit.add(made)]);
          this.#editing.show(
            "shape" in made ? "bounds" : "layer" in made ? (made.layer as 0 | 1 | 2) : "markers",
            true,
          );
        });
      },
    };
  }

  #paint(at: Point, keys: Keys): Gesture {
    const { painter, session, draft } = this.#editing;
    const picture = backgroundOf(session.doc);
    const { width, height } = draft.peek().scene;
    if (!pixelsOf(picture) || faultOf(picture))
      this.#editing.edit(() => crop(picture, { x: 0, y: 0, w: Math.ceil(width), h: Math.ceil(height) }));
    painter.down(picture, at, keys);
    return { move: (to, { shiftKey }) => painter.move(to, shiftKey), end: () => painter.up() };
  }
}
