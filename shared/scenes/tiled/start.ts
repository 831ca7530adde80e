// The ways in which a map marks where the player starts.
import type { Point } from "../shapes.ts";
import type { MapObject } from "./map-object.ts";
import type { Layer } from "./read-map.ts";
import type { Tile, Work } from "./tile-sets.ts";
import { gistOf, says, wordsOf } from "./words.ts";

/** How surely something marks the player's start, and not, say, where a monster appears. */
const [NOT, PERHAPS, SURELY] = [0, 1, 2];

const PLACE = "(?:point|position|pos|location|marker|area|zone)";
const PLAYER = "(?:player|hero)";
const SURE = new RegExp(
  `^(?:info)?(?:${PLAYER}(?:start(?:ing)?|spawn)?|spawn${PLAYER}|start(?:ing)?${PLAYER}?)${PLACE}?$`,
);
const LIKELY = new RegExp(`^spawn${PLACE}?s?$`);
/** A class that says no more than "a place" leaves the rest to the name. */
const VAGUE = new RegExp(`^(?:${PLACE}|object|entity|actor|character|trigger)?$`);

function rankOf(text: string): number {
  const word = wordsOf(text).join("");
  return SURE.test(word) ? SURELY : LIKELY.test(word) ? PERHAPS : NOT;
}

const saysStart = ({ properties }: Pick<Tile, "properties">): boolean =>
  says(properties, "start", "startlayer", "playerstart") === true;

export function rankOfLayer({ part, name }: Layer): number {
  const properties = part.properties();
  if (saysStart({ properties })) return SURELY;
  // A layer that is called "Player" is where the player is drawn, among other things.
  const labels = [name, part.text("class")].map(gistOf).filter((label) => /start|spawn/.test(label));
  return Math.max(NOT, ...labels.map(rankOf));
}

export function rankOfTile(tile: Tile): number {
  return saysStart(tile) ? SURELY : rankOf(tile.className);
}

export function rankOfObject(object: MapObject, layer: Layer<"objects">): number {
  const { className, name } = object;
  if (saysStart(object)) return SURELY;
  const [byClass, byName] = [rankOf(className), rankOf(name)];
  if (byClass !== NOT) return Math.max(byClass, byName);
  if (!VAGUE.test(wordsOf(className).join(""))) return NOT;
  if (byName !== NOT || name !== "") return byName;
  const isAlone = layer.objects.length === 1;
  return Math.max(rankOfLayer(layer), isAlone && gistOf(layer.name) === "player" ? PERHAPS : NOT);
}

export interface Start extends Point {
  line: number;
  layer: Layer;
}

/** Keeps the surest of the starts that it is offered, and of those the first. */
export class Starts {
  readonly #work: Work;
  readonly #offered: (Start & { rank: number })[] = [];

  constructor(work: Work) {
    this.#work = work;
  }

  /** Says whether it is a start at all. */
  offer(rank: number, start: Start): boolean {
    if (rank !== NOT) this.#offered.push({ ...start, rank });
    return rank !== NOT;
  }

  choose(): Start | undefined {
    const [best, next] = this.#offered.toSorted((a, b) => b.rank - a.rank);
    if (next && next.rank === best?.rank)
      this.#work.warn(next.line, "The map has more than one start, and the first is used.");
    return best;
  }
}
