// What the game does not draw: bounds, markers, the selection and its handles, routes and the grid.
import { computed, effect } from "@preact/signals";
import type { SceneDeclaration } from "../../../../shared/scenes/files/scene-file.ts";
import { PALETTE } from "../../../../shared/scenes/palette.ts";
import { type Box, grown, moved, overlaps, type Point } from "../../../../shared/scenes/shapes.ts";
import { handlesOf, isMarker, outlineOf } from "../../../../shared/features/studio/scene/geometry.ts";
import { MARKER_RADIUS } from "../../../../shared/features/studio/scene/picking.ts";
import { tilesOn } from "../../../../shared/features/studio/scene/tile-tools.ts";
import { type Editing, isPainting } from "./editing.ts";
import type { Gestures } from "./gestures.ts";
import { KIND_NAMES, labelOf, LOOKS } from "./kinds.ts";
import { Pen } from "./pen.ts";
import { friendsSelections } from "./presence.ts";
import type { Preview } from "./preview.ts";
import { imageOf, pictureOf } from "./pictures.ts";
import { track } from "./track.ts";

/** In CSS pixels. A finer grid would be a grey wash. */
const FINEST_GRID = 5;

/** Two canvases: one for what stays put, which a drag does not draw again, and one for what is in hand. */
export class Overlay {
  readonly #editing: Editing;
  readonly #preview: Preview;
  readonly #gestures: Gestures;
  readonly #still: Pen;
  readonly #pen: Pen;
  readonly #stale = new Set<Pen>();

  constructor(element: HTMLElement, editing: Editing, preview: Preview, gestures: Gestures) {
    [this.#editing, this.#preview, this.#gestures] = [editing, preview, gestures];
    const [still, moving] = element.querySelectorAll<HTMLCanvasElement>(".scene-overlay");
    this.#still = new Pen(still as HTMLCanvasElement, preview.live.camera, () => this.#spoil(this.#still));
    this.#pen = new Pen(moving as HTMLCanvasElement, preview.live.camera, () => this.#spoil(this.#pen));
  }

  /** Returns the function that stops it. `framed` is called when the camera has moved. */
  start(framed: () => void): () => void {
    const { picker, selection, gridStep, session, tool, tiler } = this.#editing;
    const { band, ghost, hovered } = this.#gestures;
    const { live, drags } = this.#preview;
    const dragged = computed(() => [...drags.value.keys()].join());
    let framing = "";
    const stops = [
      effect(() => {
        track(picker, tool, gridStep, dragged);
        this.#spoil(this.#still);
      }),
      effect(() => {
        track(picker, selection, session.peers, band, ghost, hovered, drags, tiler.cover);
        this.#spoil(this.#pen);
      }),
      live.on("drawn", () => {
        const now = JSON.stringify(live.camera.framing);
        if (now !== framing) framed();
        if (this.#stale.delete(this.#still) || now !== framing) this.#drawStill();
        if (this.#stale.delete(this.#pen) || now !== framing) this.#drawMoving();
        framing = now;
      }),
    ];
    return () => stops.forEach((stop) => stop());
  }

  #spoil(pen: Pen): void {
    this.#stale.add(pen);
    this.#preview.wake();
  }

  #drawStill(): void {
    const { draft, picker, hidden, tool } = this.#editing;
    const { view, zoom } = this.#preview.live.camera;
    const { width, height } = draft.peek().scene;
    this.#still.clear();
    this.#still.mask({ x: 0, y: 0, w: width, h: height });
    if (!hidden.peek().has("grid")) this.#grid(view, zoom);
    // While painting they would hide the work.
    if (isPainting(tool.peek())) return;
    const things = picker
      .peek()
      .in(grown(view, MARKER_RADIUS / zoom))
      .filter(({ id }) => !this.#preview.drags.peek().has(id));
    // Bounds come last, so that no marker covers their words.
    for (const areMarkers of [true, false])
      for (const { id, said } of things)
        if (isMarker(said) === areMarkers) this.#thing(this.#still, id, said);
  }

  #saidBy(id: string): SceneDeclaration | null {
    return this.#preview.drags.peek().get(id) ?? this.#editing.draft.peek().row(id)?.declaration ?? null;
  }

  #drawMoving(): void {
    const { draft, selection, assets, hidden, session } = this.#editing;
    const { view, zoom } = this.#preview.live.camera;
    const [pen, drags, { scene }] = [this.#pen, this.#preview.drags.peek(), draft.peek()];
    const near = grown(view, MARKER_RADIUS / zoom);
    const frame = (id: string | null, colour: string, width: number): void => {
      const said = id === null ? null : this.#saidBy(id);
      const outline = outlineOf(said, assets.peek());
      if (!said || !outline || !overlaps(grown(outline, 1), near)) return;
      if (isMarker(said)) pen.ring(outline, MARKER_RADIUS + 2, colour, width);
      else pen.outline(outline, colour, width);
    };

    pen.clear();
    for (const [id, said] of drags) this.#thing(pen, id, said);
    const player =
      scene.player && outlineOf(this.#saidBy(draft.peek().rowAt(scene.player.line).id), assets.peek());
    if (player && !hidden.peek().has("markers"))
      pen.tag("Start", { x: player.x + player.w / 2, y: player.y }, PALETTE.lime);

    for (const { id, colour } of friendsSelections(session)) frame(id, colour, 2);
    frame(this.#gestures.hovered.peek(), PALETTE.fog, 1);
    for (const id of selection.peek()) frame(id, PALETTE.white, 2);
    const [only, other] = this.#editing.selected.peek();
    if (only && !other) this.#details(only.id);
    const [band, ghost] = [this.#gestures.band.peek(), this.#gestures.ghost.peek()];
    if (band) pen.area(band, PALETTE.sky);
    if (ghost) this.#ghost(ghost);
    this.#tiles(near);
  }

  /** What the stroke under way, or a click, would paint. */
  #tiles(near: Box): void {
    const { tiler, assets } = this.#editing;
    const { spans = [], erases } = tiler.cover.peek() ?? {};
    const [{ grid }, sheet, tile] = [tiler.layer.peek(), tiler.sheet.peek(), tiler.tile.peek()];
    const picture = assets.peek().get("sprites", sheet.name);
    const image = spans.length > 0 && !erases && picture && imageOf(picture);
    const [{ columns }, { tileW: w, tileH: h }] = [tilesOn(sheet, assets.peek()), sheet];
    const cut = { x: (tile % columns) * w, y: Math.floor(tile / columns) * h, w, h };
    for (const { row, from, to } of spans) {
      const [x, y] = [grid.x + from * grid.cellW, grid.y + row * grid.cellH];
      const area = { x, y, w: (to - from) * grid.cellW, h: grid.cellH };
      if (!overlaps(area, near)) continue;
      for (let left = x; image && left < x + area.w; left += grid.cellW)
        this.#pen.picture(image, { x: left, y: y + grid.cellH - h, w, h }, cut);
      if (!image || spans.length === 1) this.#pen.area(area, erases ? PALETTE.red : PALETTE.white);
    }
  }

  #thing(pen: Pen, id: string | null, said: SceneDeclaration): void {
    const [look, outline] = [LOOKS[said.kind], outlineOf(said, this.#editing.assets.peek())];
    if (!look || !outline || "layer" in said) return;
    if (isMarker(said)) return pen.marker(outline, look.icon, PALETTE[look.colour]);
    pen.area(outline, PALETTE[look.colour]);
    const draft = this.#editing.draft.peek();
    const row = id === null ? undefined : draft.row(id);
    const at = { x: outline.x + outline.w / 2, y: outline.y };
    if (said.kind !== "solid")
      pen.tag(row ? labelOf(draft, row) : KIND_NAMES[said.kind], at, PALETTE[look.colour]);
  }

  #ghost(said: SceneDeclaration): void {
    const assets = this.#editing.assets.peek();
    const [picture, outline] = [pictureOf(said, assets), outlineOf(said, assets)];
    const image = picture && imageOf(picture);
    if (image && outline) this.#pen.picture(image, outline);
    this.#thing(this.#pen, null, said);
    this.#reach(said);
  }

  #reach(said: SceneDeclaration): void {
    if (!("range" in said) || said.kind === "globalLight") return;
    const circle = grown({ x: said.x, y: said.y, w: 0, h: 0 }, Math.abs(said.range));
    this.#pen.outline({ ...circle, shape: "ellipse" }, PALETTE[LOOKS[said.kind]?.colour ?? "white"], 1);
  }

  /** For the one thing that is selected: its reach, its own bound, its route and its handles. */
  #details(id: string): void {
    const [draft, assets, said] = [this.#editing.draft.peek(), this.#editing.assets.peek(), this.#saidBy(id)];
    const outline = outlineOf(said, assets);
    if (!said || !outline) return;
    this.#reach(said);
    for (const { declaration } of draft.attachedTo(id)) {
      if (declaration?.kind === "spriteBound") this.#pen.area(moved(declaration, outline), PALETTE.orange);
      if (declaration?.kind !== "role") continue;
      const stops: Point[] = (assets.get("roles", declaration.role) ?? []).filter(
        (step) => step.kind === "move",
      );
      const middle = ({ x, y }: Point): Point => ({ x: x + outline.w / 2, y: y + outline.h / 2 });
      this.#pen.route(middle(outline), stops.map(middle), PALETTE.violet);
    }
    for (const handle of handlesOf(said, assets)) this.#pen.handle(handle);
  }

  #grid(view: Box, zoom: number): void {
    let step = this.#editing.gridStep.peek();
    while (step * zoom < FINEST_GRID) step *= 2;
    this.#still.grid(view, step);
  }
}
