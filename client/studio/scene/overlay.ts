// What the game does not draw: bounds, markers, the selection and its handles, routes and the grid.
import { effect } from "@preact/signals";
import type { SceneDeclaration } from "../../../shared/scenes/files/scene-file.ts";
import { PALETTE } from "../../../shared/scenes/palette.ts";
import { type Box, grown, moved, overlaps, type Point } from "../../../shared/scenes/shapes.ts";
import { handlesOf, isMarker, outlineOf } from "../../../shared/studio/scene/geometry.ts";
import { MARKER_RADIUS } from "../../../shared/studio/scene/picking.ts";
import type { Editing } from "./editing.ts";
import type { Gestures } from "./gestures.ts";
import { KIND_NAMES, labelOf, LOOKS } from "./kinds.ts";
import { Pen } from "./pen.ts";
import { friendsSelections } from "./presence.ts";
import type { Preview } from "./preview.ts";
import { imageOf, pictureOf } from "./thumbnails.ts";
import { track } from "./track.ts";

/** In CSS pixels. A finer grid would be a grey wash. */
const FINEST_GRID = 5;

export class Overlay {
  readonly #editing: Editing;
  readonly #preview: Preview;
  readonly #gestures: Gestures;
  readonly #pen: Pen;
  /** The framing that it was last drawn for, or `null` if anything else has changed. */
  #drawnFor: string | null = null;

  constructor(canvas: HTMLCanvasElement, editing: Editing, preview: Preview, gestures: Gestures) {
    [this.#editing, this.#preview, this.#gestures] = [editing, preview, gestures];
    this.#pen = new Pen(canvas, preview.live.camera, () => this.#spoil());
  }

  /** Returns the function that stops it. `framed` is called when the camera has moved. */
  start(framed: () => void): () => void {
    const { picker, selection, gridStep, session, tool } = this.#editing;
    const { band, ghost, hovered } = this.#gestures;
    const { live, drags } = this.#preview;
    let framing = "";
    const stops = [
      effect(() => {
        track(picker, tool, selection, gridStep, session.peers, band, ghost, hovered, drags);
        this.#spoil();
      }),
      live.on("drawn", () => {
        const before = framing;
        framing = JSON.stringify(live.camera.framing);
        if (framing !== before) framed();
        if (framing !== this.#drawnFor) this.#draw();
        this.#drawnFor = framing;
      }),
    ];
    return () => stops.forEach((stop) => stop());
  }

  #spoil(): void {
    this.#drawnFor = null;
    this.#preview.wake();
  }

  #saidBy(id: string): SceneDeclaration | null {
    return this.#preview.drags.peek().get(id) ?? this.#editing.draft.peek().row(id)?.declaration ?? null;
  }

  #draw(): void {
    const { draft, picker, selection, assets, hidden, session, tool } = this.#editing;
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
    pen.mask({ x: 0, y: 0, w: scene.width, h: scene.height });
    if (!hidden.peek().has("grid")) this.#grid(view, zoom);
    const things = picker
      .peek()
      .in(near)
      .filter(({ said }) => !("layer" in said));
    const lines = [
      ...things.flatMap(({ id, said }) => (drags.has(id) ? [] : [[id, said] as const])),
      ...drags,
    ];
    // While painting they would hide the work. Bounds come last, so that no marker covers their words.
    if (tool.peek().kind !== "paint") {
      for (const areMarkers of [true, false])
        for (const [id, said] of lines) if (isMarker(said) === areMarkers) this.#thing(id, said);
    }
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
  }

  #thing(id: string | null, said: SceneDeclaration | null): void {
    const [look, outline] = [said && LOOKS[said.kind], outlineOf(said, this.#editing.assets.peek())];
    if (!said || !look || !outline || "layer" in said) return;
    if (isMarker(said)) return this.#pen.marker(outline, look.icon, PALETTE[look.colour]);
    this.#pen.area(outline, PALETTE[look.colour]);
    const draft = this.#editing.draft.peek();
    const row = id === null ? undefined : draft.row(id);
    const at = { x: outline.x + outline.w / 2, y: outline.y };
    if (said.kind !== "solid")
      this.#pen.tag(row ? labelOf(draft, row) : KIND_NAMES[said.kind], at, PALETTE[look.colour]);
  }

  #ghost(said: SceneDeclaration): void {
    const assets = this.#editing.assets.peek();
    const [picture, outline] = [pictureOf(said, assets), outlineOf(said, assets)];
    const image = picture && imageOf(picture);
    if (image && outline) this.#pen.picture(image, outline);
    this.#thing(null, said);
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
    this.#pen.grid(view, step);
  }
}
