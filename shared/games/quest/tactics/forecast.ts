// What a round will bring if nobody changes their mind and nobody dodges.
import type { Choice } from "../actions.ts";
import { type Battle, type Figure, heroAt, type Party } from "../party.ts";
import { clash } from "./clash.ts";
import { type Beat, type Combo, type Condition, fieldOf } from "./field.ts";
import { heroOrders, monsterOrders, type Order } from "./orders.ts";

/** After this many rounds all damage grows with each further one, so that no battle stalls. */
export const CALM_ROUNDS = 7;
const FURY_A_ROUND = 0.2;

export interface Forecast {
  beats: Beat[];
  /** Each figure as the round would leave it. */
  after: Condition[];
  /** `by` pays off what `with` set up, on `on`. Of a cover, `on` takes the blow of `by` that was meant for `with`. */
  combos: { combo: Combo; by: Figure; with: Figure; on: Figure }[];
  /** Those whose slow move would be broken. */
  broken: Figure[];
}

export function furyOf(party: Party): number {
  return 1 + FURY_A_ROUND * Math.max(0, (party.battle as Battle).rounds - CALM_ROUNDS);
}

/** Within a phase, the more agile hero goes first. */
export function inTurn(party: Party, orders: readonly Order[]): Order[] {
  return orders.toSorted((a, b) => heroAt(party, b.by).agility - heroAt(party, a.by).agility);
}

/** Heroes who have not chosen do nothing in it. `draft` tries a choice out. */
export function forecast(party: Party, draft?: { hero: number; choice: Choice | null }): Forecast {
  const { choices } = party.battle as Battle;
  const tried = draft ? choices.with(draft.hero, draft.choice) : choices;
  const [after, beats] = [fieldOf(party), [] as Beat[]];
  clash(after, [...inTurn(party, heroOrders(party, tried)), ...monsterOrders(party)], {
    fury: furyOf(party),
    luck: () => 1,
    tell: (beat) => beats.push(beat),
  });
  return {
    beats,
    after,
    combos: beats.flatMap((beat) =>
      beat.type === "affected" ? beat.combos.map((each) => ({ ...each, by: beat.by, on: beat.on })) : [],
    ),
    broken: beats.flatMap((beat) => (beat.type === "broken" ? [beat.by] : [])),
  };
}
