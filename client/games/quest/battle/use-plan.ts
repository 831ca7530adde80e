// What this player is in the middle of, in a round: for which hero, with which card, and at whom.
import { useState } from "preact/hooks";
import type { Choice } from "../../../../shared/games/quest/actions.ts";
import { type Figure, heroAt, isStanding, type Party } from "../../../../shared/games/quest/party.ts";
import type { Table } from "../table.ts";
import { type Card, cardsOf, keyOf } from "./cards.ts";

export interface Orders {
  /** The player's standing heroes, and the one whose cards are on show. */
  heroes: number[];
  hero: number;
  cards: Card[];
  card: Card;
  chosen: Choice | null;
  pickHero: (hero: number) => void;
  pickCard: (card: Card) => void;
  give: (choice: Choice) => void;
  /** Shows on the figures what a choice would bring, while it is pointed at. */
  tryOut: (choice: Choice | null) => void;
}

export interface Plan {
  /** With this player's choices that are still on their way to the host. */
  party: Party;
  /** The same with the choice that is being tried out. */
  tried: Party;
  /** `null` when the player has nobody to give them to. */
  orders: Orders | null;
  /** A figure that is picked now is suggested to the side. */
  isSuggesting: boolean;
  setSuggesting: (isOn: boolean) => void;
  suggest: (on: Figure) => void;
}

interface Round {
  round: number;
  hero?: number;
  sent?: Record<number, Choice>;
  trial?: Choice | null;
  isSuggesting?: boolean;
}

function withChoices(party: Party, more: Record<number, Choice> = {}): Party {
  const { battle } = party;
  if (!battle) return party;
  return { ...party, battle: { ...battle, choices: battle.choices.map((each, hero) => more[hero] ?? each) } };
}

export function usePlan({ party: shown, seat, own, act }: Table): Plan {
  const { round } = shown;
  const [kept, keep] = useState<Round>({ round });
  /** Each hero keeps their card from round to round. */
  const [keys, setKeys] = useState<Record<number, string>>({});
  const now: Round = kept.round === round ? kept : { round };
  const change = (part: Partial<Round>): void =>
    keep((before) => ({ ...(before.round === round && before), ...part, round }));
  const party = withChoices(shown, now.sent);
  const heroes = own.filter((index) => isStanding(heroAt(party, index)));
  const choices = party.battle?.choices ?? [];
  const hero =
    heroes.find((index) => index === now.hero) ?? heroes.find((index) => !choices[index]) ?? heroes.at(-1);

  const ordersFor = (index: number): Orders => {
    const chosen = choices[index] ?? null;
    const cards = cardsOf(party, index);
    const wanted = keys[index] ?? (chosen && keyOf(chosen));
    return {
      heroes,
      hero: index,
      cards,
      card: cards.find(({ key, isAffordable }) => key === wanted && isAffordable) ?? (cards[0] as Card),
      chosen,
      pickHero: (other) => change({ hero: other, trial: null }),
      pickCard({ key }) {
        setKeys({ ...keys, [index]: key });
        change({ trial: null, isSuggesting: false });
      },
      give(choice) {
        change({ sent: { ...now.sent, [index]: choice }, hero: undefined, trial: null });
        void act({ type: "choose", hero: index, round, choice }).then(
          (isTaken) => isTaken || keep((before) => ({ ...before, sent: {} })),
        );
      },
      tryOut: (trial) => change({ trial }),
    };
  };
  const orders = party.battle && hero !== undefined ? ordersFor(hero) : null;

  return {
    party,
    tried: orders && now.trial ? withChoices(party, { [orders.hero]: now.trial }) : party,
    orders,
    isSuggesting: seat !== null && party.tables !== undefined && (now.isSuggesting === true || !orders),
    setSuggesting: (isSuggesting) => change({ isSuggesting, trial: null }),
    suggest(on) {
      const isAgain = party.battle?.suggestions?.some((each) => each.seat === seat && each.on === on);
      change({ isSuggesting: false });
      void act({ type: "suggest", round, on: isAgain ? null : on });
    },
  };
}
