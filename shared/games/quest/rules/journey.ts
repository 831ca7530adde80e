// The road: voting, arriving, events, and what comes of its battles.
import { reject, type Rejection, type Seat } from "../../../index.ts";
import type { ActionOf } from "../actions.ts";
import { tidy, whole } from "../formulas.ts";
import type { Gives } from "../pack/tables.ts";
import { type Battle, heroAt, type Party, standing } from "../party.ts";
import { leadingOption, pollOf, seatsToVote } from "../poll.ts";
import { LAST_REGION } from "../regions.ts";
import { type Band, eventHere, isBand, landOf, newBand, newLegs, type Road, stopHere } from "../road.ts";
import type { Square } from "../squares.ts";
import { monsterOf } from "../tactics/monsters.ts";
import { defeat, end, gain } from "./aftermath.ts";
import { nextRound, openRound, skirmish } from "./skirmish.ts";
import { type QuestTurn, unlessGuide } from "./state.ts";

/** The share of their health that all regain after a battle, the fainted too. */
const BREATHER = 0.25;

export function pave(party: Party, region: number, turn: QuestTurn): void {
  const legs = newLegs(party, region, turn.random(`road ${region}`), turn.random("events"));
  turn.emit({ type: "paved", legs });
  turn.emit({ type: "entered", land: landOf(region, { legs, path: [0] }), at: { x: 0, y: 0 } });
  if (region > 0) turn.emit({ type: "rested" });
}

function unlessOpen(party: Party, poll: number): Rejection | undefined {
  return pollOf(party)?.id === poll ? undefined : reject("stale-poll", "That is not being voted on.");
}

export function vote(party: Party, { poll, option }: ActionOf<"vote">, turn: QuestTurn): Rejection | void {
  const no = unlessOpen(party, poll);
  if (no) return no;
  const chosen = option === null ? null : pollOf(party)?.options[option];
  if (chosen === undefined) return reject("no-such-option", "There is no such option.");
  if (chosen?.whyNot) return reject("too-few-rubles", chosen.whyNot);
  turn.emit({ type: "voted", seat: turn.seat as Seat, option });
  countVotes(party, turn);
}

/** Once everybody who is here has voted. */
export function countVotes(party: Party, turn: QuestTurn): void {
  if (!party.road || party.stage !== "travel" || seatsToVote(party).length > 0) return;
  // Bots do not go on by themselves while all the people are away.
  const people = party.seats.filter(({ bot }) => !bot);
  if (people.length > 0 && people.every(({ away }) => away)) return;
  const option = leadingOption(party);
  if (option !== null) carry(party, option, turn);
}

export function settle(party: Party, poll: number, turn: QuestTurn): Rejection | void {
  const no = unlessOpen(party, poll) ?? unlessGuide(party, turn.seat);
  if (no) return no;
  const option = leadingOption(party);
  return option === null ? reject("no-votes", "Nobody has voted yet.") : carry(party, option, turn);
}

function carry(party: Party, option: number, turn: QuestTurn): void {
  if (eventHere(party)) return answer(party, option, turn);
  const { legs, path } = party.road as Road;
  if (path.length < legs.length) walk(party, { x: path.length, y: option }, turn);
  if (path.length === legs.length) challenge(party, turn);
}

/** To a square of the road's map. To walk on from an event is to take its last option. */
export function walk(party: Party, to: Square, turn: QuestTurn): void {
  const road = party.road as Road;
  const isOnward = to.x === road.path.length;
  const event = eventHere(party);
  if (isOnward && event) answer(party, event.options.length - 1, turn);
  if (party.battle) return;
  turn.emit({ type: "moved", to });
  if (!isOnward) return;
  turn.emit({ type: "arrived", stop: to.y });
  const stop = stopHere(road);
  if (isBand(stop) && stop.kind !== "guardian") engage(party, stop, turn);
}

export function challenge(party: Party, turn: QuestTurn): void {
  engage(party, stopHere(party.road as Road) as Band, turn);
}

function engage(party: Party, band: Band, turn: QuestTurn): void {
  turn.emit({
    type: "ambushed",
    monsters: band.breeds.map((breed) => monsterOf(party, breed, band.level)),
    band,
  });
  openRound(party, turn);
}

function answer(party: Party, option: number, turn: QuestTurn): void {
  const gives = eventHere(party)?.options[option]?.gives as Gives;
  turn.emit({ type: "answered", option });
  for (const hero of party.heroes.keys()) bestow(party, hero, gives, turn);
  if (gives.battle) engage(party, newBand(party, party.land.region, "battle", turn.random()), turn);
}

/** An event never fells a hero. */
function bestow(party: Party, index: number, gives: Gives, turn: QuestTurn): void {
  const { rubles = 0, experience = 0, health = 0, vigour = 0, mana = 0 } = gives;
  const hero = heroAt(party, index);
  const stat = (name: "strength" | "dexterity" | "agility"): number =>
    Math.max(0, tidy(hero[name] + (gives[name] ?? 0) / 100));
  const [maxHealth, maxMana] = [Math.max(1, hero.maxHealth + vigour), Math.max(0, hero.maxMana + mana)];
  const healed = hero.health + Math.max(0, vigour) + Math.round((maxHealth * health) / 100);
  const values = {
    maxHealth,
    health: Math.min(maxHealth, Math.max(1, healed)),
    maxMana,
    mana: maxMana,
    rubles: Math.max(0, tidy(hero.rubles + rubles)),
    strength: stat("strength"),
    dexterity: stat("dexterity"),
    agility: stat("agility"),
  };
  turn.emit({ type: "changed", hero: index, values });
  if (experience > 0) gain(party, index, { experience, rubles: 0 }, turn);
}

export function playRoadRound(party: Party, turn: QuestTurn): void {
  const { monsters } = party.battle as Battle;
  if (skirmish(party, turn) === "fled") return leaveBattle(party, "flight", turn);
  if (standing(party.heroes).length === 0) return lose(party, turn);
  return standing(monsters).length === 0 ? win(party, turn) : nextRound(party, turn);
}

function catchBreath(party: Party, share: number, turn: QuestTurn): void {
  const conditions = party.heroes.map(({ health, maxHealth, maxMana }) => ({
    health: Math.min(maxHealth, health + Math.max(1, whole(maxHealth * share))),
    mana: maxMana,
    marks: {},
    weakened: {},
  }));
  turn.emit({ type: "recovered", conditions });
}

/** A thief that has not been felled keeps what it took. */
function leaveBattle(party: Party, result: "victory" | "flight", turn: QuestTurn): void {
  const { monsters, band } = party.battle as Battle;
  const stolen = monsters.reduce(
    (sum, { health, marks }) => sum + (health > 0 || marks?.vanish ? (marks?.steal ?? 0) : 0),
    0,
  );
  turn.emit({ type: "fought", result });
  catchBreath(party, BREATHER, turn);
  const { experience, rubles } = band as Band;
  party.heroes.forEach((each, hero) => {
    if (result === "victory") gain(party, hero, { experience, rubles }, turn);
    if (stolen > 0) turn.emit({ type: "robbed", hero, rubles: Math.min(each.rubles, stolen) });
  });
}

function win(party: Party, turn: QuestTurn): void {
  const isGuardian = party.battle?.band?.kind === "guardian";
  leaveBattle(party, "victory", turn);
  if (!isGuardian) return;
  if (party.land.region === LAST_REGION) end(party, "won", turn);
  else pave(party, party.land.region + 1, turn);
}

/** The party comes to whole, so that one defeat does not bring on the next. */
function lose(party: Party, turn: QuestTurn): void {
  defeat(party, turn);
  if (!party.end) catchBreath(party, 1, turn);
}
