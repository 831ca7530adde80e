import { type GameTime, reject, type Rejection, type Seat, type Turn } from "../../../index.ts";
import { ARENA_ROUND_SECONDS } from "../arena.ts";
import type { QuestConfig } from "../config.ts";
import type { QuestEvent } from "../events.ts";
import { evolveParty } from "../evolve.ts";
import { type Land, MOST_HEROES, type Party } from "../party.ts";

export interface QuestState {
  party: Party;
  /** The secret: the land with no fog on it. */
  chart: Land;
  /** The map to play on, unless the campaign makes its own. */
  map: string[] | null;
}

export type QuestTurn = Turn<QuestEvent>;

export function initial({ mode, pack, map, roundSeconds, heroes = MOST_HEROES }: QuestConfig): QuestState {
  const nowhere = (): Land => ({ region: 0, rows: [], sites: [] });
  const party: Party = {
    mode,
    numbers: pack.numbers,
    goods: pack.goods,
    roundSeconds: roundSeconds ?? null,
    stage: "muster",
    seats: [],
    guide: 0,
    heroes: [],
    land: nowhere(),
    at: { x: 0, y: 0 },
    cameFrom: { x: 0, y: 0 },
    browsing: [],
    battle: null,
    round: 0,
    tally: { steps: 0, victories: 0, defeats: 0, monsters: 0 },
    log: [],
    logged: 0,
    end: null,
  };
  if (mode === "arena") {
    party.tables = pack.tables ?? { breeds: [], skills: [], events: [] };
    party.arena = { heroes, entrants: [], ready: [], due: null, isLate: false };
    party.roundSeconds ??= ARENA_ROUND_SECONDS;
  }
  // On a map of its own, a campaign roams, as it does with a pack that has no tables.
  if (mode === "campaign" && pack.tables && !map) party.tables = pack.tables;
  return { party, chart: nowhere(), map: map ?? (mode === "classic" ? pack.map : null) };
}

export function evolve(state: QuestState, event: QuestEvent): void {
  if (event.type === "charted") state.chart = event.land;
  else evolveParty(state.party, event);
}

export function dueTime({ roundSeconds }: Party, turn: QuestTurn): GameTime | null {
  return roundSeconds === null ? null : turn.time + roundSeconds * 1000;
}

const STAGES: Record<Party["stage"], string> = {
  muster: "The party has not set out yet.",
  travel: "The party is on the road.",
  battle: "Not in the middle of a battle.",
  over: "The quest is over.",
};

// Each of these gives the reason why not, or nothing.

export function unlessStage(party: Party, stage: Party["stage"]): Rejection | undefined {
  return party.stage === stage ? undefined : reject("wrong-stage", STAGES[party.stage]);
}

export function unlessOwn(party: Party, hero: number, seat: Seat | null): Rejection | undefined {
  const found = party.heroes[hero];
  if (!found) return reject("no-such-hero", "There is no such hero.");
  return found.seat === seat ? undefined : reject("not-your-hero", `${found.name} is somebody else's hero.`);
}

export function unlessGuide(party: Party, seat: Seat | null): Rejection | undefined {
  return party.guide === seat ? undefined : reject("not-guide", "Only the party's guide can do that.");
}

export function unlessCoop(party: Party): Rejection | undefined {
  return party.arena ? reject("not-in-arena", "That is not done in the arena.") : undefined;
}

export function unlessCampaign(party: Party): Rejection | undefined {
  return party.mode !== "classic" ? undefined : reject("campaign-only", "That is not in the classic rules.");
}
