import { boundAt, type Figure, poseOf } from "../../../shared/scenes/cast.ts";
import type { Bound } from "../../../shared/scenes/scene.ts";
import { type Box, contains, distance, grown, middleOf, type Point } from "../../../shared/scenes/shapes.ts";
import type { LiveScene } from "../../engine/scenes/live-scene.ts";

/** Far enough to talk across a bar. */
const TALKING_REACH = 20;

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

export function interestAt(scene: LiveScene, point: Point): Interest | undefined {
  const spot = { ...point, w: 0, h: 0 };
  const isHit = (figure: Figure): boolean =>
    speaks(figure) && contains({ ...poseOf(figure, scene.roomTime), ...figure.size }, point);
  return scene.cast?.in(spot, scene.roomTime).findLast(isHit) ?? scene.ground?.boundsIn(spot).find(isUsable);
}
