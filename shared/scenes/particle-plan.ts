import type { ParticleSetting } from "./files/particle-file.ts";
import type { Rgb } from "./scene.ts";
import { type Box, type Point, upright } from "./shapes.ts";

export interface Look {
  colour: Rgb;
  /** From 0, which is solid, to 255. */
  transparency: number;
  size: number;
}

/** A particle file's settings, with the defaults filled in. */
export interface ParticlePlan {
  source: Point;
  target: Point;
  area: { w: number; h: number };
  spread: number;
  speed: Point;
  launch: { least: number; most: number };
  acceleration: number;
  forces: Point[];
  wander: number;
  regions: (Box & { push: Point })[];
  /** The share of its speed that a particle keeps at a wall, or `null` if it passes through. */
  bounce: number | null;
  life: number;
  lifeRange: number;
  density: number;
  pulse: number;
  rate: number;
  size: number;
  shape: "square" | "round";
  colourFrom: Rgb;
  colourTo: Rgb;
  randomColour: boolean;
  transparency: number;
  randomTransparency: boolean;
  /** In order. `at` is a share of the life, from 0 to 1. */
  keyframes: (Look & { at: number })[];
  layer: number;
  glow: boolean;
}

/** With `at`, the source is there, and the target and the regions have moved with it. */
export function planOf(settings: readonly ParticleSetting[], at?: Point): ParticlePlan {
  type Of<Kind> = ParticleSetting & { kind: Kind };
  const all = <Kind extends ParticleSetting["kind"]>(kind: Kind): Of<Kind>[] =>
    settings.filter((setting): setting is Of<Kind> => setting.kind === kind);
  const last = <Kind extends ParticleSetting["kind"]>(kind: Kind): Of<Kind> | undefined => all(kind).at(-1);
  const rgb = ({ r, g, b } = { r: 255, g: 255, b: 255 }): Rgb => [r, g, b];
  const source = last("source") ?? { x: 0, y: 0 };
  const placed = ({ x, y }: Point): Point =>
    at ? { x: x - source.x + at.x, y: y - source.y + at.y } : { x, y };
  return {
    source: placed(source),
    target: placed(last("target") ?? source),
    area: last("area") ?? { w: 0, h: 0 },
    spread: last("spread")?.degrees ?? 0,
    speed: last("speed") ?? { x: 0, y: 0 },
    launch: last("launch") ?? { least: 0, most: 0 },
    acceleration: last("acceleration")?.amount ?? 0,
    forces: all("force"),
    wander: last("wander")?.amount ?? 0,
    regions: all("region").map((region) => ({
      ...upright({ ...region, ...placed(region) }),
      push: { x: region.pushX, y: region.pushY },
    })),
    bounce: last("bounce")?.kept ?? null,
    life: last("life")?.updates ?? 60,
    lifeRange: last("lifeRange")?.updates ?? 0,
    density: last("density")?.births ?? 1,
    pulse: last("pulse")?.frequency ?? 0,
    rate: last("rate")?.rate ?? 60,
    size: last("size")?.size ?? 2,
    shape: last("shape")?.form ?? "square",
    colourFrom: rgb(last("colourFrom") ?? last("colourTo")),
    colourTo: rgb(last("colourTo") ?? last("colourFrom")),
    randomColour: last("randomColour")?.on ?? false,
    transparency: last("transparency")?.transparency ?? 0,
    randomTransparency: last("randomTransparency")?.on ?? false,
    keyframes: all("keyframe")
      .map((frame) => ({
        at: frame.percent / 100,
        colour: rgb(frame),
        transparency: frame.transparency,
        size: frame.size,
      }))
      .sort((a, b) => a.at - b.at),
    layer: last("layer")?.layer ?? 2,
    glow: last("glow")?.on ?? false,
  };
}

/** A box that no particle can leave. */
export function reachOf(plan: ParticlePlan): Box {
  const life = plan.life + plan.lifeRange + 1;
  const size = Math.max(plan.size, ...plan.keyframes.map((frame) => frame.size));
  const both = ({ x, y }: Point): number => Math.abs(x) + Math.abs(y);
  const speed = both(plan.speed) + Math.max(Math.abs(plan.launch.least), Math.abs(plan.launch.most));
  const pushes = [...plan.forces, ...plan.regions.map((region) => region.push)].map(both);
  const push = pushes.reduce((a, b) => a + b, Math.abs(plan.acceleration) + Math.abs(plan.wander));
  const far = size + speed * life + (push * life * (life + 1)) / 2;
  const [w, h] = [Math.abs(plan.area.w) + 2 * far, Math.abs(plan.area.h) + 2 * far];
  return { x: plan.source.x - w / 2, y: plan.source.y - h / 2, w, h };
}
