// Whether a pack makes a game: bots play campaigns with it until one of them says so.
import type { Pack } from "../../../shared/games/quest/pack/pack.ts";
import { QuestSimulation } from "../../../shared/games/quest/simulation.ts";

const CAMPAIGNS = 12;

function always(pack: Pack, strength: "weak" | "strong", result: "won" | "lost"): boolean {
  const simulation = new QuestSimulation({ config: { mode: "campaign", pack }, players: 3, strength });
  const seeds = Array.from({ length: CAMPAIGNS }, (_, game) => `inspect ${game}`);
  return seeds.every((seed) => simulation.play(seed).end?.result === result);
}

export function doubtBalance(pack: Pack): string[] {
  if (always(pack, "weak", "won"))
    return [
      `The pack looks trivial: bots that only ever hit the first monster won all of ${CAMPAIGNS} campaigns. Make the goods weaker or dearer, or raise campaign_health and boss_health in rules.txt.`,
    ];
  if (always(pack, "strong", "lost"))
    return [
      `The pack looks hopeless: the strongest bots lost all of ${CAMPAIGNS} campaigns. Make the goods stronger or cheaper, or lower campaign_health and boss_health in rules.txt.`,
    ];
  return [];
}
