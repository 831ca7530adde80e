// How a battle ends, and how the quest does.
import { experienceFor, nextLevel, reward, score, TOP_LEVEL, whole } from "../formulas.ts";
import { type Battle, heroAt, isStanding, MOST_DEFEATS, type Party } from "../party.ts";
import type { QuestTurn } from "./state.ts";

export function victory(party: Party, turn: QuestTurn): void {
  const { monsters } = party.battle as Battle;
  turn.emit({ type: "fought", result: "victory" });
  getUp(party, turn);
  party.heroes.forEach((hero, index) => gain(party, index, reward(hero, monsters.length), turn));
  if (monsters[0]?.kind === "boss") end(party, "won", turn);
}

export function defeat(party: Party, turn: QuestTurn): void {
  turn.emit({ type: "fought", result: "defeat" });
  party.heroes.forEach(({ rubles }, hero) =>
    turn.emit({ type: "robbed", hero, rubles: rubles - whole(rubles / 2) }),
  );
  getUp(party, turn);
  if (party.mode === "campaign" && party.tally.defeats >= MOST_DEFEATS) end(party, "lost", turn);
}

/** Fleeing gives the step back, so it is no way to get ahead. */
export function flight(party: Party, turn: QuestTurn): void {
  turn.emit({ type: "fought", result: "flight" });
  getUp(party, turn);
  turn.emit({ type: "moved", to: party.cameFrom, isRetreat: true });
}

function getUp(party: Party, turn: QuestTurn): void {
  party.heroes.forEach((fighter, hero) => {
    if (!isStanding(fighter))
      turn.emit({ type: "revived", hero, health: Math.max(1, whole(fighter.maxHealth / 2)) });
  });
}

export function gain(
  party: Party,
  hero: number,
  prize: { experience: number; rubles: number },
  turn: QuestTurn,
): void {
  turn.emit({ type: "rewarded", hero, ...prize });
  const grower = heroAt(party, hero);
  while (grower.level < TOP_LEVEL && grower.experience >= experienceFor(party, grower.level + 1)) {
    turn.emit({ type: "grew", hero, growth: nextLevel(party.numbers, grower) });
  }
}

export function end(party: Party, result: "won" | "lost" | "quit", turn: QuestTurn): void {
  turn.emit({
    type: "ended",
    end: { result, score: score(party, result === "won", MOST_DEFEATS - party.tally.defeats) },
  });
}
