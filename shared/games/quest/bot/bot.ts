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
  sideOfSeat,
} from "../party.ts";
import { seatsToVote } from "../poll.ts";
import { whyNotRecruit } from "../rules/company.ts";
import { seatsShopping } from "../rules/bout.ts";
import { skillsOnOffer } from "../tactics/options.ts";
import { goesAgainstSuggestion, plan } from "./planning.ts";
import { voteOf } from "./voting.ts";
import { fight } from "./fighting.ts";
import { guide } from "./guiding.ts";
import { shop, tidyUp } from "./shopping.ts";

const NAMES = ["Thyme", "Fennel", "Laurel", "Sorrel", "Juniper", "Myrtle", "Saffron", "Basil"];
/** How long a bot that guides people leaves them to vote. */
const VOTING_MS = 8000;

export function bot(party: Party, seat: Seat, strength: Strength, random: Random): QuestAction | null {
  if (party.battle) return battle(party, seat, strength, random);
  // As cover for a player it only fights, unless the arena's time is up. Their goods and their way are theirs.
  if (party.stage === "over" || !(isBotSeat(party, seat) || party.arena?.isLate)) return null;
  if (party.stage === "muster") return muster(party, seat, random);
  if (party.arena)
    return seatsShopping(party).includes(seat)
      ? (errandOf(party, seat, random) ?? { type: "ready", on: true })
      : null;

  const errand = errandOf(party, seat, random) ?? (party.road ? voteOf(party, seat, random) : null);
  if (errand || party.guide !== seat) return errand;
  const isWaiting = party.browsing.some((other) => !isBotSeat(party, other));
  if (party.road) {
    const botsVote = seatsToVote(party).some((other) => isBotSeat(party, other));
    return isWaiting || botsVote ? null : { type: "settle", poll: party.road.poll };
  }
  const othersShop = party.heroes.some(
    (hero) => hero.seat !== seat && isBotSeat(party, hero.seat) && errandOf(party, hero.seat, random),
  );
  return isWaiting || othersShop ? null : guide(party, strength, random);
}

/** A bot thinks again when a person suggests another target. What a player has chosen, it leaves. */
function battle(party: Party, seat: Seat, strength: Strength, random: Random): QuestAction | null {
  const hero = heroesOf(party, seat).find((index) => {
    const choice = party.battle?.choices[index];
    return choice
      ? isBotSeat(party, seat) && goesAgainstSuggestion(party, index, choice)
      : isStanding(heroAt(party, index));
  });
  if (hero === undefined) return null;
  return {
    type: "choose",
    hero,
    round: party.round,
    choice: (party.tables ? plan : fight)(party, hero, strength, random),
  };
}

/** What a bot still has to learn, buy, sell, drink or put on. It draws its skills by lot, so that parties differ. */
export function errandOf(party: Party, seat: Seat, random: Random): QuestAction | null {
  for (const hero of heroesOf(party, seat)) {
    const skills = skillsOnOffer(party, heroAt(party, hero));
    if (skills.length > 0) return { type: "learn", hero, skill: random.pick(skills) };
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
  const side = sideOfSeat(party, seat) ?? 0;
  const waiting = seatsWithoutHero(party).filter((other) => sideOfSeat(party, other) === side);
  const lacking = CLASSES.filter(
    (each) => !party.heroes.some((hero) => hero.class === each && (hero.side ?? 0) === side),
  );
  const isItsTurn = waiting.every((other) => isBotSeat(party, other)) || party.arena?.isLate;
  const isWanted = party.arena ? !whyNotRecruit(party, seat) : waiting.includes(seat);
  if (isWanted && isItsTurn) return recruitAs(party, random.pick(lacking), random);
  const canBegin = !party.arena && party.guide === seat && waiting.length === 0 && party.heroes.length > 0;
  return canBegin ? { type: "begin" } : null;
}

/** Quick at the market, so that nobody waits for a bot; slow enough on the road to be followed. */
export function botPace(party: Party): number {
  if (party.battle) return 500;
  if (
    party.road &&
    isBotSeat(party, party.guide) &&
    seatsToVote(party).every((seat) => !isBotSeat(party, seat))
  )
    return VOTING_MS;
  if (!isOnMarket(party)) return 700;
  if (party.tables) return 250;
  // People's pages need a moment to say that they want to shop.
  const couldLeavePeople =
    isBotSeat(party, party.guide) && party.seats.some(({ bot, away }) => !bot && !away);
  return couldLeavePeople ? 1500 : 250;
}
