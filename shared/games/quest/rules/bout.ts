// An arena match: the muster and the market, each against the clock, and then one battle.
import { reject, type Rejection, type Seat } from "../../../index.ts";
import { SIDES } from "../arena.ts";
import {
  type Arena,
  type Battle,
  heroesOf,
  type Party,
  placesLeft,
  type Side,
  sideOfSeat,
} from "../party.ts";
import { MARKET } from "../squares.ts";
import { nextRound, openRound, skirmish } from "./skirmish.ts";
import { type QuestTurn, unlessStage } from "./state.ts";

const MUSTER_SECONDS = 45;
/** For each hero of a side, and once more for getting one's bearings. */
const MARKET_SECONDS = 40;
/** Then the side with more health left wins. */
export const MOST_ARENA_ROUNDS = 15;

export function openMuster(turn: QuestTurn): void {
  turn.emit({ type: "timed", due: turn.time + MUSTER_SECONDS * 1000 });
}

/** The seats that have yet to finish at the market. */
export function seatsShopping(party: Party): Seat[] {
  return party.seats
    .map(({ seat }) => seat)
    .filter((seat) => heroesOf(party, seat).length > 0 && !party.arena?.ready.includes(seat));
}

/** Goes on to the market, or from there to the battle, if nobody is waited for. */
export function advance(party: Party, turn: QuestTurn): void {
  if (party.stage === "muster" && SIDES.every((side) => placesLeft(party, side) === 0)) {
    turn.emit({ type: "entered", land: { region: 0, rows: [MARKET], sites: [] }, at: { x: 0, y: 0 } });
    turn.emit({
      type: "timed",
      due: turn.time + ((party.arena as Arena).heroes + 1) * MARKET_SECONDS * 1000,
    });
  } else if (party.stage === "travel" && seatsShopping(party).length === 0) {
    const heroes = party.heroes.map((hero) => ({
      ...hero,
      skills: hero.skills ?? [],
      marks: {},
      weakened: {},
      seen: { owned: hero.equipped, skills: [] },
    }));
    turn.emit({ type: "unveiled", heroes });
    turn.emit({ type: "ambushed", monsters: [] });
    openRound(party, turn);
  }
}

export function ready(party: Party, on: boolean, turn: QuestTurn): Rejection | void {
  if (!party.arena) return reject("arena-only", "That is only done in the arena.");
  const no = unlessStage(party, "travel");
  if (no) return no;
  if (!on && party.arena.isLate) return reject("too-late", "The market has closed.");
  turn.emit({ type: "readied", seat: turn.seat as Seat, on });
  advance(party, turn);
}

export function playArenaRound(party: Party, turn: QuestTurn): void {
  skirmish(party, turn);
  const [sun = 0, moon = 0] = SIDES.map((side) =>
    party.heroes.reduce((sum, hero) => sum + (hero.side === side ? hero.health : 0), 0),
  );
  if (sun > 0 && moon > 0 && (party.battle as Battle).rounds < MOST_ARENA_ROUNDS)
    return nextRound(party, turn);
  if (sun === moon) turn.emit({ type: "ended", end: { result: "drawn", score: 0 } });
  else crown(sun > moon ? 0 : 1, turn);
}

function crown(winner: Side, turn: QuestTurn): void {
  turn.emit({ type: "ended", end: { result: "won", score: 0, winner } });
}

export function concede(party: Party, seat: Seat, turn: QuestTurn): void {
  crown(sideOfSeat(party, seat) === 0 ? 1 : 0, turn);
}

/** Their heroes go to somebody of their side. With nobody left, the side has lost. */
export function desert(party: Party, seat: Seat, turn: QuestTurn): void {
  turn.emit({ type: "left", seat });
  const heir = party.seats.find(({ side }) => side === sideOfSeat(party, seat));
  if (!heir) return concede(party, seat, turn);
  for (const hero of heroesOf(party, seat)) turn.emit({ type: "handed", hero, seat: heir.seat });
  advance(party, turn);
}
