// A round of battle without tables: the heroes act, then the monsters, then all who stand regain a little.
import type { Choice } from "../actions.ts";
import {
  attackDamage,
  dodgeChance,
  hitChance,
  MONSTER_SPREAD,
  monsterDamage,
  newMonster,
  spellDamage,
  WEAKENING_ROUNDS,
  whole,
} from "../formulas.ts";
import type { GoodOf } from "../pack/pack.ts";
import {
  type Battle,
  goodAt,
  heroAt,
  isStanding,
  type Kind,
  monsterAt,
  type Omen,
  type Party,
  standing,
} from "../party.ts";
import { defeat, flight, victory } from "./aftermath.ts";
import { drink, equip } from "./goods.ts";
import { dueTime, type QuestTurn } from "./state.ts";

export const CRUSH_FORCE = 2.5;
const GATHERED_SHARE = 0.12;
/** The boss's moves, by their turn. The fourth is one of the three at random. */
const BOSS_MOVES = ["sweep", "crush", "gather"] as const;

export function ambush(party: Party, kinds: readonly Kind[], turn: QuestTurn): void {
  turn.emit({ type: "ambushed", monsters: kinds.map((kind) => newMonster(party, kind)) });
  beginRound(party, turn);
}

function beginRound(party: Party, turn: QuestTurn): void {
  const due = dueTime(party, turn);
  turn.emit({ type: "round", due, omen: monsterAt(party, 0).kind === "boss" ? nextOmen(party, turn) : null });
}

function nextOmen(party: Party, turn: QuestTurn): Omen {
  const random = turn.random();
  const move = BOSS_MOVES[(party.battle as Battle).rounds % 4] ?? random.pick(BOSS_MOVES.slice(0, 2));
  return move === "crush" ? { move, hero: random.pick(standing(party.heroes)) } : { move };
}

export function playRound(party: Party, turn: QuestTurn): void {
  const { monsters, choices, omen } = party.battle as Battle;
  for (const hero of standing(party.heroes)) {
    const choice = choices[hero] as Choice;
    if (choice.do === "flee" && turn.random().chance(party.numbers.flee_chance)) return flight(party, turn);
    act(party, hero, choice, turn);
    if (standing(monsters).length === 0) return victory(party, turn);
  }
  for (const monster of standing(monsters)) {
    if (omen) fulfil(party, monster, omen, turn);
    else strikeBack(party, monster, turn);
    if (standing(party.heroes).length === 0) return defeat(party, turn);
  }
  regain(party, turn);
  beginRound(party, turn);
}

export function act(party: Party, hero: number, choice: Choice, turn: QuestTurn): void {
  switch (choice.do) {
    case "attack":
      return attack(party, hero, aim(party, choice.target), turn);
    case "cast":
      return cast(party, hero, choice.item, aim(party, choice.target), turn);
    case "drink":
      return drink(party, hero, choice.item, turn);
    case "equip":
      return equip(party, hero, choice.item, turn);
    case "unequip":
      return turn.emit({ type: "unequipped", hero, item: choice.item });
    case "guard":
      return turn.emit({ type: "guarded", hero });
    case "flee":
      return turn.emit({ type: "cornered", hero });
    case "skill":
      throw new Error("Only a battle with tables has skills.");
  }
}

/** If the target has fallen, the blow goes to the next. */
function aim(party: Party, target: number): number {
  const left = standing((party.battle as Battle).monsters);
  return left.find((monster) => monster >= target) ?? (left[0] as number);
}

function attack(party: Party, hero: number, monster: number, turn: QuestTurn): void {
  const target = monsterAt(party, monster);
  const lands = turn.random().chance(hitChance(party, target));
  turn.emit({
    type: "struck",
    hero,
    monster,
    damage: lands ? attackDamage(party, heroAt(party, hero), target) : null,
  });
}

/** The same kind again takes the place of the last, so it renews and does not stack. */
function cast(party: Party, hero: number, item: number, monster: number, turn: QuestTurn): void {
  const [random, target] = [turn.random(), monsterAt(party, monster)];
  const spell = goodAt(party, item) as GoodOf<"spell">;
  const lands = random.chance(hitChance(party, target));
  const damage = lands
    ? spellDamage(heroAt(party, hero), spell, random.between(0, party.numbers.spell_spread))
    : null;
  turn.emit({ type: "struck", hero, monster, damage, spell: { item, mana: spell.mana } });
  if (!lands || !isStanding(target)) return;
  turn.emit({
    type: "weakened",
    monster,
    element: spell.element,
    reduction: spell.reduction,
    rounds: WEAKENING_ROUNDS,
  });
}

function strikeBack(party: Party, monster: number, turn: QuestTurn): void {
  const hero = turn.random().pick(standing(party.heroes));
  if (turn.random().chance(dodgeChance(party, heroAt(party, hero))))
    turn.emit({ type: "hit", monster, hero, damage: null });
  else hit(party, monster, hero, 1, turn);
}

function hit(party: Party, monster: number, hero: number, force: number, turn: QuestTurn): void {
  const through = party.battle?.choices[hero]?.do === "guard" ? 1 - party.numbers.guard : 1;
  const roll = turn.random().between(0, MONSTER_SPREAD);
  const damage = monsterDamage(party, monsterAt(party, monster), heroAt(party, hero), roll, force * through);
  turn.emit({ type: "hit", monster, hero, damage });
}

/** What the boss has announced cannot be dodged, only answered. */
function fulfil(party: Party, monster: number, omen: Omen, turn: QuestTurn): void {
  if (omen.move === "crush") return hit(party, monster, omen.hero, CRUSH_FORCE, turn);
  if (omen.move === "sweep")
    return standing(party.heroes).forEach((hero) => hit(party, monster, hero, 1, turn));
  const { health, maxHealth } = monsterAt(party, monster);
  const isBroken = party.battle?.choices.some((choice) => choice?.do === "cast");
  turn.emit({
    type: "gathered",
    monster,
    health: isBroken ? null : Math.min(maxHealth - health, whole(maxHealth * GATHERED_SHARE)),
  });
}

/** After `regain_rounds` everybody is too tired to heal, so no pack's numbers can make a battle stall. */
function regain(party: Party, turn: QuestTurn): void {
  const { numbers, heroes } = party;
  const { monsters, rounds } = party.battle as Battle;
  const upTo = (now: number, most: number, share: number): number =>
    Math.min(most - now, whole(most * share));
  const healing = (fighter: { health: number; maxHealth: number }, share: number): number =>
    isStanding(fighter) && rounds <= numbers.regain_rounds
      ? upTo(fighter.health, fighter.maxHealth, share)
      : 0;
  turn.emit({
    type: "regained",
    heroes: heroes.map((hero) => [
      healing(hero, numbers.hero_regain),
      isStanding(hero) ? upTo(hero.mana, hero.maxMana, numbers.mana_regain) : 0,
    ]),
    monsters: monsters.map((monster) =>
      monster.kind === "boss" ? 0 : healing(monster, numbers.monster_regain),
    ),
  });
}
