import { AreaIndex } from "../../../scenes/area-index.ts";
import type { Assets } from "../../../scenes/assets.ts";
import type { SceneDeclaration } from "../../../scenes/files/scene-file.ts";
import {
  type Box,
  contains,
  distance,
  grown,
  overlaps,
  type Point,
  type Shape,
} from "../../../scenes/shapes.ts";
import type { Draft } from "./draft.ts";
import { isMarker, outlineOf } from "./geometry.ts";

/** In CSS pixels. */
export const MARKER_RADIUS = 10;
const EDGE = 4;

/** A line that has a place in the scene. */
export interface Placed {
  id: string;
  said: SceneDeclaration;
  outline: Shape;
}

/** Finds things by where they are, at the cost of the answer and not of the scene. */
export class Picker {
  readonly all: readonly Placed[];
  readonly #draft: Draft;
  readonly #assets: Assets;
  readonly #index: AreaIndex<Placed>;

  constructor(draft: Draft, assets: Assets, isShown: (said: SceneDeclaration) => boolean) {
    this.#draft = draft;
    this.#assets = assets;
    this.all = draft.rows.flatMap(({ id, declaration: said }) => {
      const outline = said && isShown(said) && outlineOf(said, assets);
      return outline ? { id, said, outline } : [];
    });
    this.#index = new AreaIndex(this.all, ({ outline }) => outline);
  }

  in(area: Box): Placed[] {
    return this.#index.in(area);
  }

  /** What a band selects: all that it touches, except what is so large that the band lies inside it. */
  banded(band: Box): Placed[] {
    const corners = [band, { x: band.x + band.w, y: band.y + band.h }];
    return this.in(band).filter(({ outline }) => !corners.every((corner) => contains(outline, corner)));
  }

  /**
   * What is under a point, the likeliest first: markers, the edges of bounds, sprites from the top, and the
   * insides of bounds from the smallest. `isPainted` says whether a sprite has any colour there.
   */
  at(point: Point, zoom: number, isPainted: (placed: Placed) => boolean = () => true): Placed[] {
    const spot = { ...point, w: 0, h: 0 };
    const near = this.in(grown(spot, MARKER_RADIUS / zoom));
    const bounds = near
      .filter(({ said, outline }) => "shape" in said && overlaps(outline, grown(spot, EDGE / zoom)))
      .sort((a, b) => a.outline.w * a.outline.h - b.outline.w * b.outline.h);
    const isOnEdge = ({ outline }: Placed): boolean =>
      !contains({ ...grown(outline, -EDGE / zoom), shape: outline.shape }, point);
    return [
      ...near
        .filter(({ said, outline }) => isMarker(said) && distance(outline, point) <= MARKER_RADIUS / zoom)
        .reverse()
        .sort((a, b) => distance(a.outline, point) - distance(b.outline, point)),
      ...bounds.filter(isOnEdge),
      ...near
        .filter((placed) => "layer" in placed.said && contains(placed.outline, point) && isPainted(placed))
        .reverse()
        .sort((a, b) => this.#heightOf(b) - this.#heightOf(a)),
      ...bounds.filter((bound) => !isOnEdge(bound)),
    ];
  }

  /** Its layer, and within a sorted layer where its bound ends. */
  #heightOf({ id, said, outline }: Placed): number {
    const layer = "layer" in said ? said.layer : 0;
    if (!this.#draft.scene.depthSorted.has(layer)) return layer * 1e7;
    const line = this.#draft.lineOf(id);
    const sprite = this.#draft.scene.sprites.find((each) => each.line === line);
    const bound = sprite ? this.#assets.boundOf(sprite) : { ...outline, y: 0 };
    return layer * 1e7 + outline.y + bound.y + bound.h;
  }
}
