// Folds the events that only a game with tables has.
import type { TablesEvent } from "./events.ts";
import { type Arena, type Battle, type Figure, figuresOf, heroAt, type Party } from "./party.ts";
import { landOf, type Road, stopHere } from "./road.ts";
import type { Condition, Source } from "./tactics/field.ts";

export function applyTables(party: Party, event: TablesEvent): unknown {
  const [battle, road, arena] = [party.battle as Battle, party.road as Road, party.arena as Arena];
  switch (event.type) {
    case "acted":
    case "broken":
      return use(party, event);
    case "affected":
      return setCondition(party, event.on, event.after);
    case "recovered":
      return event.conditions.forEach((condition, figure) => setCondition(party, figure, condition));
    case "suggested":
      return (battle.suggestions = [
        ...(battle.suggestions ?? []).filter(({ seat }) => seat !== event.seat),
        ...(event.on === null ? [] : [{ seat: event.seat, on: event.on }]),
      ]);
    case "learned":
      return (heroAt(party, event.hero).skills = [...(heroAt(party, event.hero).skills ?? []), event.skill]);

    case "paved":
      party.road = { legs: event.legs, path: [0], isAsking: false, poll: party.road?.poll ?? 0, votes: [] };
      return nextPoll(party.road);
    case "voted":
      return (road.votes = [
        ...road.votes.filter(({ seat }) => seat !== event.seat),
        ...(event.option === null ? [] : [{ seat: event.seat, option: event.option }]),
      ]);
    case "arrived":
      road.path.push(event.stop);
      road.isAsking = "event" in stopHere(road);
      party.land = landOf(party.land.region, road);
      return nextPoll(road);
    case "answered":
      road.isAsking = false;
      return nextPoll(road);
    case "changed":
      return Object.assign(heroAt(party, event.hero), event.values);

    case "timed":
      return Object.assign(arena, { due: event.due, isLate: false });
    case "readied":
      return (arena.ready = withOrWithout(arena.ready, event.seat, event.on));
    case "unveiled":
      Object.assign(arena, { due: null, isLate: false });
      return (party.heroes = event.heroes.map((hero) => ({ ...hero })));
    case "decided":
      return (battle.decided = withOrWithout(battle.decided ?? [], event.hero, event.on));
  }
}

export function nextPoll(road: Road): void {
  road.poll++;
  road.votes = [];
}

function withOrWithout(list: readonly number[], item: number, isIn: boolean): number[] {
  return [...list.filter((other) => other !== item), ...(isIn ? [item] : [])];
}

function setCondition(party: Party, figure: Figure, { health, mana, marks, weakened }: Condition): void {
  const changes = { health, marks: { ...marks }, weakened: { ...weakened } };
  Object.assign(figuresOf(party)[figure] ?? {}, changes, figure < party.heroes.length ? { mana } : {});
}

/** In the arena, the other side knows of a spell or a skill from now on. */
function use(party: Party, { by, mana, item, skill }: { by: Figure; mana: number } & Source): void {
  const hero = party.heroes[by];
  if (!hero) return;
  hero.mana -= mana;
  if (!hero.seen) return;
  const added = (list: number[] = [], used?: number): number[] =>
    used === undefined || list.includes(used) ? list : [...list, used];
  hero.seen = { owned: added(hero.seen.owned, item), skills: added(hero.seen.skills, skill) };
  hero.owned = added(hero.owned, item);
  hero.skills = added(hero.skills, skill);
}
