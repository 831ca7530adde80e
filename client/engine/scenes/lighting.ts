import type * as Phaser from "phaser";
import { groupBy } from "../../../shared/core/group-by.ts";
import { AreaIndex } from "../../../shared/scenes/area-index.ts";
import { boundAt, type Cast, type Figure, poseOf } from "../../../shared/scenes/cast.ts";
import type { Ground } from "../../../shared/scenes/ground.ts";
import { drift } from "../../../shared/scenes/noise.ts";
import { type Bound, type Light, type Rgb, shadeAt } from "../../../shared/scenes/scene.ts";
import {
  type Box,
  clamp,
  contains,
  distance,
  grown,
  middleOf,
  moved,
  overlaps,
  type Point,
} from "../../../shared/scenes/shapes.ts";
import type { SceneContent } from "./content.ts";
import { LightSheets, type Shine, shrinkOf } from "./light-sheets.ts";
import { type Glow, reachOf, Stamps } from "./light-stamp.ts";
import type { Pictures } from "./pictures.ts";
import { Scenery } from "./scenery.ts";
import { type Eye, Sight } from "./sight.ts";

/** A point light that a game's code owns. Its place and range are rounded to whole pixels. */
export interface Lamp extends Point {
  range: number;
  colour: Rgb;
  /** From 0 to 1. */
  flicker?: number;
  /** Unless this is `false`, solid bounds cast shadows from it. */
  castsShadows?: boolean;
}

/** A light that has its place for this frame. Its stamp is painted only if it turns out to be seen. */
interface Placed {
  area: Box;
  flicker: number;
  /** Lights on one channel flicker together. */
  channel: number;
  stamp: () => HTMLCanvasElement;
}

const FLICKERS_A_SECOND = 9;
/** Among this many moving shadows none is followed closely, so a fixed light looks at them only every few frames. */
const CROWD = 6;
const FRAMES_IN_A_CROWD = 3;
/** A moving sprite whose bound has its middle this near to a lamp is taken to hold it. */
const HELD_WITHIN = 12;

const whole = ({ x, y }: Point): Point => ({ x: Math.round(x), y: Math.round(y) });

/** Finds the lights in view, whether fixed, carried or a game's own, and what casts shadows from each. */
export class Lighting {
  readonly #content: SceneContent;
  readonly #cast: Cast;
  readonly #scenery: Scenery;
  readonly #sight: Sight;
  readonly #sheets: LightSheets;
  readonly #stamps = new Stamps();
  readonly #fixed: AreaIndex<Light>;
  readonly #global: Light[];
  readonly #carried: Map<string | undefined, Light[]>;
  readonly #carriedRange: number;
  /** The sprites that cast shadows from each fixed light, as it last saw them. */
  readonly #casters = new Map<Light, string>();
  #frame = 0;

  constructor(stage: Phaser.Scene, content: SceneContent, pictures: Pictures, ground: Ground, cast: Cast) {
    this.#content = content;
    this.#cast = cast;
    this.#scenery = new Scenery(content, pictures, ground, cast);
    this.#sight = new Sight(this.#scenery);
    this.#sheets = new LightSheets(stage);
    const local = content.scene.lights.filter((light) => light.kind !== "globalLight" && light.range > 0);
    const carried = local.filter((light) => light.carrier);
    this.#global = content.scene.lights.filter((light) => light.kind === "globalLight");
    this.#fixed = new AreaIndex(
      local.filter((light) => !light.carrier),
      (light) => reachOf(light, light.range),
    );
    this.#carried = groupBy(carried, (light) => light.carrier?.id);
    this.#carriedRange = carried.reduce((most, light) => Math.max(most, light.range), 0);
  }

  /** With a `seed` of `null` nothing flickers. */
  draw(view: Box, ms: number, seed: number | null, lamps: readonly Lamp[], eye: Eye | null): void {
    const { shade } = this.#content.scene;
    const opacity = shadeAt(shade, ms) / 255;
    if (opacity === 0) return this.destroy();
    const strengthOf = (flicker: number, channel: number): number =>
      seed === null ? 1 : 1 - flicker * drift(seed, (ms * FLICKERS_A_SECOND) / 1000, channel);
    const isSeen = ({ area }: Placed): boolean =>
      area.w > 0 &&
      Number.isFinite(area.x + area.y) &&
      overlaps(area, view) &&
      (!eye || overlaps(grown(area, eye.range), reachOf(eye, 0)));

    const carriers = this.#carried.size === 0 ? [] : this.#cast.in(grown(view, this.#carriedRange), ms);
    const placed = [
      ...this.#fixed.in(view).map((light) => this.#placeFixed(light, ms)),
      ...carriers.flatMap((figure) =>
        (this.#carried.get(figure.sprite.id) ?? []).map((light) => this.#placeCarried(light, figure, ms)),
      ),
      ...lamps.map((lamp, index) => this.#placeLamp(lamp, index, ms)),
    ];
    const shines: Shine[] = [
      ...this.#global.map(({ colour, flicker, line }) => ({ colour, strength: strengthOf(flicker, line) })),
      ...placed.filter(isSeen).map(({ area, flicker, channel, stamp }) => ({
        area,
        stamp: stamp(),
        strength: strengthOf(flicker, channel),
      })),
    ];
    this.#sheets.draw(
      view,
      shade.colour,
      opacity,
      shines,
      eye && this.#sight.maskOf(eye, view, shrinkOf(view), ms),
    );
    this.#stamps.sweep();
    this.#frame++;
  }

  /** A light has another place or range. */
  refresh(light: Light): void {
    this.#fixed.update(light);
  }

  /** Paints the lights that reach an area again, since something there has moved. A solid bound is followed from now on. */
  repaint(area: Box, bound?: Bound): void {
    if (bound?.kind === "solid") this.#scenery.strays.add(bound);
    this.#stamps.forget(area);
    this.#sight.forget();
  }

  destroy(): void {
    this.#sheets.destroy();
  }

  /** Sprites cast shadows from it too, so it is painted again whenever one of those has moved. */
  #placeFixed(light: Light, ms: number): Placed {
    const scenery = this.#scenery;
    const area = reachOf(light, light.range);
    const stamp = (): HTMLCanvasElement => {
      const casters = scenery.looksIn(area, ms, ({ sprite }) => sprite.castsShadow);
      const isCrowded = casters.filter(({ figure }) => figure.controller).length >= CROWD;
      const isItsTurn = (this.#frame + light.line) % FRAMES_IN_A_CROWD === 0;
      if (!isCrowded || isItsTurn) this.#casters.set(light, scenery.describe(casters));
      return this.#stamps.shadowed(light, light, `fixed ${this.#casters.get(light)}`, () => ({
        from: light,
        blockers: [
          ...scenery.wallsIn(area, light),
          ...casters
            .map((look) => ({ ...moved(look.figure.bound, look), shape: "ellipse" as const }))
            .filter((bound) => !contains(bound, light)),
        ],
        standing: scenery.looksIn(
          area,
          ms,
          (figure) => figure.sprite.castsShadow || scenery.isUpright(figure),
        ),
      }));
    };
    return { area, flicker: light.flicker, channel: light.line, stamp };
  }

  #placeCarried(light: Light, carrier: Figure, ms: number): Placed {
    const corner = whole(poseOf(carrier, ms));
    const placed = light.carrier ?? light;
    const at = { x: light.x + corner.x - placed.x, y: light.y + corner.y - placed.y };
    // A light in the hand is drawn over the wall that its carrier stands before, and would shine out
    // behind it. The feet are never in a wall, so the shadows fall away from them.
    const isInHand = contains({ ...corner, ...carrier.size }, at);
    const from = isInHand ? middleOf(moved(carrier.bound, corner)) : at;
    const stamp = (): HTMLCanvasElement => this.#movingStamp(light, at, from, ms, carrier);
    return { area: reachOf(at, light.range), flicker: light.flicker, channel: light.line, stamp };
  }

  #placeLamp(lamp: Lamp, index: number, ms: number): Placed {
    const { colour, flicker = 0, castsShadows = true } = lamp;
    const [at, glow] = [whole(lamp), { range: Math.round(lamp.range), colour, direction: 0, cone: 360 }];
    const stamp = (): HTMLCanvasElement => {
      if (!castsShadows) return this.#stamps.plain(glow);
      const holder = this.#cast
        .in(reachOf(at, HELD_WITHIN), ms)
        .find((figure) => figure.controller && distance(middleOf(boundAt(figure, ms)), at) < HELD_WITHIN);
      return this.#movingStamp(glow, at, at, ms, holder);
    };
    return { area: reachOf(at, glow.range), flicker: clamp(flicker, 0, 1), channel: -1 - index, stamp };
  }

  /**
   * Only solid bounds cast shadows from a light that can move, so one that rests is not painted again in a crowd.
   * Its holder's picture stays out of its shadows.
   */
  #movingStamp(glow: Glow, at: Point, from: Point, ms: number, holder?: Figure): HTMLCanvasElement {
    const scenery = this.#scenery;
    const area = reachOf(at, glow.range);
    return this.#stamps.shadowed(glow, at, `${from.x} ${from.y} ${holder?.sprite.name}`, () => ({
      from,
      blockers: scenery.wallsIn(area, from),
      standing: scenery.looksIn(area, ms, (figure) => figure === holder || scenery.isUpright(figure)),
    }));
  }
}
