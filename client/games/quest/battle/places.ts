// Where fighters' feet are on a battle's backdrop. The scene and the page over it both use these.
import {
  type Figure,
  figuresOf,
  type Party,
  type Side,
  sideOf,
} from "../../../../shared/games/quest/party.ts";
import type { Point } from "../../../engine/index.ts";

export interface Formation {
  /** The sides stand one above the other, as on a phone that is held upright. */
  isTall: boolean;
  /** The viewer's, which stands on the left or below. */
  side: Side;
}

export interface Place extends Point {
  /** Of the sprite, which is square. */
  size: number;
  /** How far it stands to the right of its plate's middle, so that a target's figures do not hide it. */
  aside: number;
}

const MIDDLE = 160;
const ASIDE = 12;
const SIZES = { hero: 24, monster: 32, guardian: 64 };

/** What has to be in view, with room for the intents above and the bars below. */
export const FIELDS = {
  wide: { x: MIDDLE, y: 104, width: 240, height: 120 },
  tall: { x: MIDDLE, y: 112, width: 176, height: 168 },
};

export function isTall({ width, height }: { width: number; height: number }): boolean {
  return width < height * 1.25;
}

export function placeOf(party: Party, figure: Figure, formation: Formation): Place {
  const sizes = figuresOf(party).map((each) =>
    "class" in each ? SIZES.hero : each.kind === "boss" ? SIZES.guardian : SIZES.monster,
  );
  const line = [...sizes.keys()].filter((other) => sideOf(party, other) === sideOf(party, figure));
  const size = sizes[figure] as number;
  const isNear = sideOf(party, figure) === formation.side;
  const isLarge = line.some((other) => sizes[other] === SIZES.guardian);
  const fromMiddle = line.indexOf(figure) - (line.length - 1) / 2;
  if (formation.isTall) {
    const aside = size === SIZES.guardian ? 0 : ASIDE;
    const x = MIDDLE + fromMiddle * (line.length === 2 ? 76 : 58) + aside;
    return { x, y: isNear ? 170 : isLarge ? 106 : 100, size, aside };
  }
  const depth = isLarge ? 72 + fromMiddle * 56 : 66 + fromMiddle * 36;
  const y = isLarge ? 136 : 126 + fromMiddle * 16;
  return { x: MIDDLE + (isNear ? -depth : depth), y, size, aside: 0 };
}
