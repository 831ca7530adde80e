import { boundAt, type Figure, poseOf } from "../../../shared/scenes/cast.ts";
import type { Bound } from "../../../shared/scenes/scene.ts";
import {
  type Box,
  contains,
  distance,
  grown,
  middleOf,
  overlaps,
  type Point,
} from "../../../shared/scenes/shapes.ts";
import type { LiveScene } from "../../engine/scenes/live-scene.ts";

/** Far enough to talk across a bar. */
const TALKING_REACH = 20;
const TALLEST_DOOR = 48;
/** How far beside an entrance a tap still means it. */
const FINGER = 10;

/** Something that a player can use: somebody with something to say, a door into a game, or a notice. */
export type Interest = Figure | (Bound & { kind: "door" | "notice" });

const speaks = ({ sprite }: Figure): boolean => sprite.dialog.length > 0;
const isUsable = (bound: Bound): bound is Bound & Interest =>
  bound.kind === "door" || bound.kind === "notice";

export function middleOfInterest(scene: LiveScene, interest: Interest): Point {
  return middleOf("sprite" in interest ? boundAt(interest, scene.roomTime) : interest);
}

/** What a player with this bound can use, nearest first. */
export function interestsNear(scene: LiveScene, feet: Box): Interest[] {
  const near = [
    ...(scene.ground?.boundsIn(feet).filter(isUsable) ?? []),
    ...(scene.cast?.in(grown(feet, TALKING_REACH), scene.roomTime).filter(speaks) ?? []),
  ];
  const away = (interest: Interest): number => distance(middleOfInterest(scene, interest), middleOf(feet));
  return near.sort((a, b) => away(a) - away(b));
}

function picturesAt(scene: LiveScene, point: Point): (Box & { figure: Figure })[] {
  return (scene.cast?.in({ ...point, w: 0, h: 0 }, scene.roomTime) ?? [])
    .map((figure) => ({ ...poseOf(figure, scene.roomTime), ...figure.size, figure }))
    .filter((picture) => contains(picture, point));
}

function isSmall({ w, h }: Box): boolean {
  return Math.max(w, h) <= 2 * TALLEST_DOOR;
}

/** A bound lies on the ground, and its picture stands over it: a door above its step, a sign above its table. */
function boundsAimedAt(scene: LiveScene, point: Point): Bound[] {
  const standing = picturesAt(scene, point).filter(({ figure }) => figure.sprite.layer > 0);
  const below = scene.ground?.boundsIn({ ...point, w: 0, h: TALLEST_DOOR }) ?? [];
  const under = below.filter(
    (bound) => contains(bound, point) || standing.some((picture) => overlaps(grown(picture, 2), bound)),
  );
  // A boat lies beside its jetty. Any tree may touch the long entrance at a scene's edge, and does not mean it.
  const beside = standing
    .filter(isSmall)
    .flatMap((picture) => scene.ground?.boundsIn(grown(picture, 2)) ?? []);
  return [...under, ...beside.filter(isSmall)];
}

export function interestAt(scene: LiveScene, point: Point): Interest | undefined {
  return (
    picturesAt(scene, point).findLast(({ figure }) => speaks(figure))?.figure ??
    boundsAimedAt(scene, point).find(isUsable)
  );
}

/** Where to walk to, for a tap on an entrance, on its picture, or just beside it. */
export function entranceAt(scene: LiveScene, point: Point): Point | undefined {
  const beside = scene.ground?.boundsIn(grown({ ...point, w: 0, h: 0 }, FINGER)) ?? [];
  const entrance = [...boundsAimedAt(scene, point), ...beside].find(({ kind }) => kind === "entrance");
  if (!entrance) return undefined;
  const middle = middleOf(entrance);
  // One that runs along the scene's edge is entered where it was tapped.
  const along = (at: number, from: number, length: number, otherwise: number): number =>
    length > TALLEST_DOOR ? Math.min(Math.max(at, from), from + length) : otherwise;
  return {
    x: along(point.x, entrance.x, entrance.w, middle.x),
    y: along(point.y, entrance.y, entrance.h, middle.y),
  };
}
