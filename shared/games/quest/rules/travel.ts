import { reject, type Rejection } from "../../../index.ts";
import { ENCOUNTER_PERCENT } from "../formulas.ts";
import { isWayOut, KINDS, type Land, seatsWithoutHero, siteHere } from "../party.ts";
import { furnish, LAST_REGION, newRegion } from "../regions.ts";
import {
  allSquares,
  beside,
  BLOCKED,
  COMMON,
  type Direction,
  FOG,
  groundAt,
  isSame,
  type Square,
  startSquare,
} from "../squares.ts";
import { ELDER_EXPERIENCE, SAYINGS } from "../villagers.ts";
import { gain } from "./aftermath.ts";
import { challenge, pave, walk } from "./journey.ts";
import { ambush } from "./round.ts";
import { type QuestState, type QuestTurn, unlessGuide } from "./state.ts";

/** How many steps away the fog lifts. */
const SIGHT = 2;

export function begin(state: QuestState, turn: QuestTurn): Rejection | void {
  const { party, map } = state;
  if (party.heroes.length === 0 || seatsWithoutHero(party).length > 0) {
    return reject("heroes-missing", "Everybody needs a hero first.");
  }
  if (party.tables) return pave(party, 0, turn);
  if (party.mode === "classic" && map) {
    return turn.emit({ type: "entered", land: { region: 0, rows: map, sites: [] }, at: startSquare(map) });
  }
  enter(
    state,
    map ? furnish(LAST_REGION, map, turn.random("map")) : newRegion(0, turn.random("region 0")),
    turn,
  );
}

/** Only the way out shows through the fog, so that the party has somewhere to go. */
function enter(state: QuestState, chart: Land, turn: QuestTurn): void {
  turn.emit({ type: "charted", land: chart });
  const rows = chart.rows.map((row) => FOG.repeat(row.length));
  const sites = chart.sites.filter(isWayOut);
  turn.emit({ type: "entered", land: { region: chart.region, rows, sites }, at: startSquare(chart.rows) });
  lookAround(state, turn);
  rest(state, turn);
}

function lookAround(state: QuestState, turn: QuestTurn): void {
  const { x, y } = state.party.at;
  const near: Square[] = [];
  for (let dy = -SIGHT; dy <= SIGHT; dy++) {
    for (let dx = Math.abs(dy) - SIGHT; dx <= SIGHT - Math.abs(dy); dx++) near.push({ x: x + dx, y: y + dy });
  }
  liftFog(state, near, turn);
}

function liftFog({ party, chart }: QuestState, squares: Square[], turn: QuestTurn): void {
  const hidden = squares.filter((square) => groundAt(party.land.rows, square) === FOG);
  if (hidden.length === 0) return;
  const isNew = (site: Square): boolean => !party.land.sites.some((known) => isSame(known, site));
  turn.emit({
    type: "revealed",
    squares: hidden.map((square) => [square.x, square.y, groundAt(chart.rows, square)]),
    sites: chart.sites.filter((site) => isNew(site) && hidden.some((square) => isSame(square, site))),
  });
}

/** In a campaign, markets and healers make the party whole. */
function rest({ party }: QuestState, turn: QuestTurn): void {
  const isWorn = party.heroes.some((hero) => hero.health < hero.maxHealth || hero.mana < hero.maxMana);
  if (party.mode === "campaign" && isWorn) turn.emit({ type: "rested" });
}

export function move(state: QuestState, direction: Direction, turn: QuestTurn): Rejection | void {
  const { party } = state;
  const to = beside(party.at, direction);
  const ground = groundAt(party.land.rows, to);
  if (ground === BLOCKED) return reject("blocked", "The way is blocked.");
  if (party.road) return walk(party, to, turn);
  turn.emit({ type: "moved", to });
  lookAround(state, turn);
  if (ground !== COMMON) return rest(state, turn);

  const random = turn.random();
  if (random.below(100) < ENCOUNTER_PERCENT)
    ambush(party, random.sample(KINDS, random.between(1, party.heroes.length)), turn);
}

export function visit(state: QuestState, turn: QuestTurn): Rejection | void {
  const { party } = state;
  const site = siteHere(party);
  if (!site) return reject("nothing-here", "There is nothing to visit here.");
  const no = isWayOut(site) && unlessGuide(party, turn.seat);
  if (no) return no;
  if (party.road) return challenge(party, turn);
  const { region } = party.land;
  switch (site.kind) {
    case "gate":
      return enter(state, newRegion(region + 1, turn.random(`region ${region + 1}`)), turn);
    case "lair":
      return ambush(party, ["boss"], turn);
    case "chest":
      turn.emit({ type: "visited", site });
      return turn.emit({ type: "found", rubles: party.numbers.chest_rubles * (region + 1) });
    default:
      turn.emit({ type: "visited", site, words: SAYINGS[site.kind][region] });
      if (site.kind === "shepherd") liftFog(state, allSquares(party.land.rows), turn);
      else if (site.kind === "healer") rest(state, turn);
      else
        party.heroes.forEach((_, hero) =>
          gain(party, hero, { experience: ELDER_EXPERIENCE, rubles: 0 }, turn),
        );
  }
}
