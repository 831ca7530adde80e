// Where a line's thing is, and the line that it has once it is moved or resized.
import type { Assets } from "../../../scenes/assets.ts";
import type { SceneDeclaration } from "../../../scenes/files/scene-file.ts";
import { planOf } from "../../../scenes/particle-plan.ts";
import { type Box, distance, type Point, type Shape, upright } from "../../../scenes/shapes.ts";

/** A side or a corner of a box by the compass, or the edge of a light's or a sound's reach. */
export type Grip = "n" | "ne" | "e" | "se" | "s" | "sw" | "w" | "nw" | "range";

export interface Handle extends Point {
  grip: Grip;
}

const GRIPS = ["nw", "ne", "se", "sw", "n", "e", "s", "w"] as const;

/** `null` for a line with no place. A light, a sound source and a particle system are points, with no size. */
export function outlineOf(said: SceneDeclaration | null, assets: Assets): Shape | null {
  if (!said) return null;
  if (said.kind === "sprite" || said.kind === "animatedSprite")
    return { ...assets.boxOf({ ...said, isAnimated: said.kind !== "sprite" }), shape: "rectangle" };
  if ("shape" in said) return { ...upright(said), shape: said.shape };
  if (said.kind === "particles") {
    const { x, y } =
      said.x === undefined || said.y === undefined
        ? planOf(assets.get("particles", said.name) ?? []).source
        : { x: said.x, y: said.y };
    return { x, y, w: 0, h: 0, shape: "rectangle" };
  }
  return "range" in said ? { x: said.x, y: said.y, w: 0, h: 0, shape: "rectangle" } : null;
}

export function isMarker({ kind, ...said }: SceneDeclaration): boolean {
  return kind === "particles" || "range" in said;
}

export function movedBy(said: SceneDeclaration, by: Point, assets: Assets): SceneDeclaration {
  const from = said.kind === "particles" ? outlineOf(said, assets) : "x" in said ? said : null;
  return from ? ({ ...said, x: from.x + by.x, y: from.y + by.y } as SceneDeclaration) : said;
}

/** An animated sprite has none, since its line has no size. */
export function handlesOf(said: SceneDeclaration, assets: Assets): Handle[] {
  if ("range" in said)
    return said.kind === "globalLight"
      ? []
      : [{ grip: "range", x: said.x + Math.abs(said.range), y: said.y }];
  const box = said.kind === "sprite" || "shape" in said ? outlineOf(said, assets) : null;
  if (!box) return [];
  const share = (grip: string, low: string, high: string): number =>
    grip.includes(low) ? 0 : grip.includes(high) ? 1 : 0.5;
  return GRIPS.map((grip) => ({
    grip,
    x: box.x + box.w * share(grip, "w", "e"),
    y: box.y + box.h * share(grip, "n", "s"),
  }));
}

/** The line once a handle is at a point. With `keepsShape`, a corner keeps the proportions. */
export function resized(
  said: SceneDeclaration,
  grip: Grip,
  to: Point,
  assets: Assets,
  keepsShape = false,
): SceneDeclaration {
  if ("range" in said) return { ...said, range: Math.max(1, Math.round(distance(said, to))) };
  const box = outlineOf(said, assets);
  if (!box) return said;
  const next = stretched(box, grip, to, keepsShape);
  if (said.kind !== "sprite") return { ...said, ...next } as SceneDeclaration;
  // A negative side mirrors a sprite, and it stays mirrored.
  return { ...said, ...next, w: next.w * Math.sign(said.w || 1), h: next.h * Math.sign(said.h || 1) };
}

export function mirrored(said: SceneDeclaration, side: "w" | "h", assets: Assets): SceneDeclaration {
  if (said.kind !== "sprite") return said;
  const natural = assets.boxOf({ name: said.name, isAnimated: false, x: 0, y: 0 });
  const size = { w: said.w ?? natural.w, h: said.h ?? natural.h };
  size[side] *= -1;
  return {
    ...said,
    ...(size.w === natural.w && size.h === natural.h ? { w: undefined, h: undefined } : size),
  };
}

export function snapped({ x, y }: Point, step: number): Point {
  return { x: Math.round(x / step) * step + 0, y: Math.round(y / step) * step + 0 };
}

export function boxBetween(a: Point, b: Point): Box {
  return upright({ x: a.x, y: a.y, w: b.x - a.x, h: b.y - a.y });
}

function stretched(box: Box, grip: Grip, to: Point, keepsShape: boolean): Box {
  const [west, east, north, south] = ["w", "e", "n", "s"].map((side) => grip.includes(side));
  const [right, bottom] = [box.x + box.w, box.y + box.h];
  let w = west || east ? Math.max(1, west ? right - to.x : to.x - box.x) : box.w;
  let h = north || south ? Math.max(1, north ? bottom - to.y : to.y - box.y) : box.h;
  if (keepsShape && grip.length === 2 && box.w > 0 && box.h > 0) {
    const scale = Math.max(w / box.w, h / box.h);
    [w, h] = [Math.max(1, Math.round(box.w * scale)), Math.max(1, Math.round(box.h * scale))];
  }
  return { x: west ? right - w : box.x, y: north ? bottom - h : box.y, w, h };
}
