// Who is in the party, who holds each hero, and who guides.
import { cleanText, counted, fits, LIMITS, reject, type Rejection, type Seat } from "../../../index.ts";
import type { ActionOf } from "../actions.ts";
import { arenaHero } from "../arena.ts";
import { newHero } from "../formulas.ts";
import {
  absentWithoutHero,
  heroesOf,
  isAway,
  isBotSeat,
  MOST_HEROES,
  type Party,
  placesLeft,
  seatsWithoutHero,
  sideOf,
  sideOfSeat,
} from "../party.ts";
import { type QuestTurn, unlessGuide, unlessOwn, unlessStage } from "./state.ts";

export function whyNotRecruit(party: Party, seat: Seat): Rejection | undefined {
  if (party.stage !== "muster")
    return reject("wrong-stage", "Heroes are made at the start, and never later.");
  const side = sideOfSeat(party, seat) ?? 0;
  const places = placesLeft(party, side);
  if (places <= 0)
    return reject(
      "party-full",
      `A party has at most ${counted(party.arena?.heroes ?? MOST_HEROES, "hero", "heroes")}.`,
    );
  const waiting = seatsWithoutHero(party).filter((other) => sideOfSeat(party, other) === side);
  // Once the arena's time is up, nobody is waited for.
  if (waiting.includes(seat) || waiting.length < places || party.arena?.isLate) return undefined;
  return reject("party-full", "The other places are kept for players who have no hero yet.");
}

function whyNotRecruitFor(party: Party, seat: Seat, holder: Seat): Rejection | undefined {
  if (absentWithoutHero(party).includes(holder)) return unlessGuide(party, seat);
  return reject("not-away", "Only a player who is away and has no hero can be given one.");
}

export function recruit(
  party: Party,
  action: ActionOf<"recruit">,
  seat: Seat,
  turn: QuestTurn,
): Rejection | void {
  const name = cleanText(action.name);
  const holder = action.seat ?? seat;
  const no =
    (holder === seat ? undefined : whyNotRecruitFor(party, seat, holder)) ?? whyNotRecruit(party, holder);
  if (no) return no;
  if (name === "" || !fits(name, LIMITS.nameCharacters)) {
    return reject("bad-name", `A hero's name has 1 to ${LIMITS.nameCharacters} characters.`);
  }
  if (party.heroes.some((hero) => hero.name.toLowerCase() === name.toLowerCase())) {
    return reject("bad-name", `The party has a ${name} already.`);
  }
  const hero = party.arena
    ? arenaHero(party, name, action.class, holder, sideOfSeat(party, holder) ?? 0)
    : newHero(party.numbers, name, action.class, holder);
  turn.emit({ type: "recruited", hero });
}

/** By name, since places in the list shift when a hero goes. */
export function dismiss(party: Party, name: string, turn: QuestTurn): Rejection | void {
  const hero = party.heroes.findIndex((each) => each.name === name);
  return (
    unlessStage(party, "muster") ??
    unlessOwn(party, hero, turn.seat) ??
    turn.emit({ type: "dismissed", hero })
  );
}

function unlessSeated(party: Party, seat: Seat): Rejection | undefined {
  return party.seats.some((other) => other.seat === seat)
    ? undefined
    : reject("no-such-seat", "Nobody sits there.");
}

/** A player can hand their own hero on, or take over a bot's. */
export function hand(party: Party, { hero, seat }: ActionOf<"hand">, turn: QuestTurn): Rejection | void {
  const holder = party.heroes[hero]?.seat;
  const takesOver = holder !== undefined && isBotSeat(party, holder) && seat === turn.seat;
  const no = unlessSeated(party, seat) ?? (takesOver ? undefined : unlessOwn(party, hero, turn.seat));
  if (!no && sideOf(party, hero) !== sideOfSeat(party, seat))
    return reject("other-side", "A hero cannot change sides.");
  return no ?? turn.emit({ type: "handed", hero, seat });
}

/** The guide can pass the lead on. From a bot, anybody can take it. */
export function lead(party: Party, seat: Seat, turn: QuestTurn): Rejection | void {
  const no =
    unlessSeated(party, seat) ?? (isBotSeat(party, party.guide) ? undefined : unlessGuide(party, turn.seat));
  if (!no && isAway(party, seat)) return reject("away", "That player is away.");
  return no ?? turn.emit({ type: "guided", seat });
}

export function join(party: Party, seat: Seat, bot: boolean, turn: QuestTurn): void {
  turn.emit({ type: "sat", seat, bot });
  const isUnheld = (holder: Seat): boolean => unlessSeated(party, holder) !== undefined;
  const orphan = party.heroes.findIndex((hero) => isUnheld(hero.seat));
  const hero = orphan >= 0 || bot ? orphan : party.heroes.findIndex((other) => isBotSeat(party, other.seat));
  const isBackToOwn = heroesOf(party, seat).length > 0;
  if (party.stage !== "muster" && hero >= 0 && !isBackToOwn) turn.emit({ type: "handed", hero, seat });
  findGuide(party, turn);
}

export function leave(party: Party, seat: Seat, turn: QuestTurn): void {
  if (party.stage === "muster")
    for (const hero of heroesOf(party, seat).reverse()) turn.emit({ type: "dismissed", hero });
  turn.emit({ type: "left", seat });
  findGuide(party, turn);
}

export function setAway(party: Party, seat: Seat, away: boolean, turn: QuestTurn): void {
  turn.emit({ type: "away", seat, away });
  findGuide(party, turn);
}

/** The party must never wait for a guide who is not there while somebody else is. */
function findGuide(party: Party, turn: QuestTurn): void {
  if (party.seats.some(({ seat, away }) => seat === party.guide && !away)) return;
  const people = party.seats.filter(({ bot }) => !bot);
  const heir =
    people.find(({ away }) => !away) ??
    (isAway(party, party.guide) ? undefined : (people[0] ?? party.seats[0]));
  if (heir) turn.emit({ type: "guided", seat: heir.seat });
}

/** Bots cover for players who are away, late or gone. */
export function standIns(party: Party): Seat[] {
  if (party.arena?.isLate) return party.seats.map(({ seat }) => seat);
  const seats = party.heroes.map((hero) => hero.seat);
  return [...new Set(seats)].filter(
    (seat) => party.battle?.isLate || isAway(party, seat) || unlessSeated(party, seat),
  );
}
