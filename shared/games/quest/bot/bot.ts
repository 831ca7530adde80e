import type { Random, Seat, Strength } from "../../../index.ts";
import type { QuestAction } from "../actions.ts";
import { CLASSES, type HeroClass } from "../classes.ts";
import {
  heroAt,
  heroesOf,
  isBotSeat,
  isOnMarket,
  isStanding,
  type Party,
  seatsWithoutHero,
} from "../party.ts";
import { fight } from "./fighting.ts";
import { guide } from "./guiding.ts";
import { shop, tidyUp } from "./shopping.ts";

const NAMES = ["Thyme", "Fennel", "Laurel", "Sorrel", "Juniper", "Myrtle", "Saffron", "Basil"];

export function bot(party: Party, seat: Seat, strength: Strength, random: Random): QuestAction | null {
  if (party.battle) {
    const { choices } = party.battle;
    const hero = heroesOf(party, seat).find((index) => isStanding(heroAt(party, index)) && !choices[index]);
    return hero === undefined
      ? null
      : { type: "choose", hero, round: party.round, choice: fight(party, hero, strength, random) };
  }
  // As cover for a player it only fights. Their goods and the party's way are theirs to decide on.
  if (party.stage === "over" || !isBotSeat(party, seat)) return null;
  if (party.stage === "muster") return muster(party, seat, random);

  const errand = errandOf(party, seat);
  if (errand || party.guide !== seat) return errand;
  const isWaiting = party.browsing.some((other) => !isBotSeat(party, other));
  const othersShop = party.heroes.some(
    (hero) => hero.seat !== seat && isBotSeat(party, hero.seat) && errandOf(party, hero.seat),
  );
  return isWaiting || othersShop ? null : guide(party, strength, random);
}

/** What a bot still has to buy, sell, drink or put on. */
export function errandOf(party: Party, seat: Seat): QuestAction | null {
  for (const hero of heroesOf(party, seat)) {
    const action = tidyUp(party, hero) ?? (isOnMarket(party) ? shop(party, hero) : null);
    if (action) return action;
  }
  return null;
}

export function recruitAs(party: Party, heroClass: HeroClass, random: Random): QuestAction {
  const free = NAMES.filter(
    (name) => !party.heroes.some((hero) => hero.name.toLowerCase() === name.toLowerCase()),
  );
  return { type: "recruit", name: random.pick(free), class: heroClass };
}

/** It lets people choose first, and then fills the gap in the party. */
function muster(party: Party, seat: Seat, random: Random): QuestAction | null {
  const waiting = seatsWithoutHero(party);
  if (waiting.includes(seat) && waiting.every((other) => isBotSeat(party, other))) {
    return recruitAs(
      party,
      random.pick(CLASSES.filter((each) => !party.heroes.some((hero) => hero.class === each))),
      random,
    );
  }
  return party.guide === seat && waiting.length === 0 && party.heroes.length > 0 ? { type: "begin" } : null;
}

/** Quick at the market, so that nobody waits for a bot; slow enough on the road to be followed. */
export function botPace(party: Party): number {
  if (party.battle) return 500;
  if (!isOnMarket(party)) return 700;
  // People's pages need a moment to say that they want to shop.
  const couldLeavePeople =
    isBotSeat(party, party.guide) && party.seats.some(({ bot, away }) => !bot && !away);
  return couldLeavePeople ? 1500 : 250;
}
