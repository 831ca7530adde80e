import { shippedPack } from "../../server/games/quest/pack-folder.ts";
import { CLASSES } from "../../shared/games/quest/classes.ts";
import type { Element } from "../../shared/games/quest/pack/pack.ts";
import { QuestSimulation, type QuestTrials } from "../../shared/games/quest/simulation.ts";
import { percent } from "../../shared/games/quest/words.ts";
import { printTable } from "./table.ts";

const CAMPAIGNS = 1000;

/** The balance of the shipped pack: the same seeds, played by different parties. */
export function benchQuest(): Promise<void> {
  const pack = shippedPack();
  const only = (element: Element): Partial<QuestTrials> => ({
    config: {
      mode: "campaign",
      pack: {
        ...pack,
        goods: pack.goods.filter((good) => good.kind !== "spell" || good.element === element),
      },
    },
  });
  const parties: Record<string, Partial<QuestTrials>> = {
    "Strong bots, one of each class": {},
    "Fair bots": { strength: "fair" },
    "Weak bots": { strength: "weak" },
    "Random play": { strength: "random" },
    ...Object.fromEntries(CLASSES.map((each) => [`Three of class ${each}`, { classes: [each, each, each] }])),
    ...Object.fromEntries(
      (["ice", "fire", "lightning"] as const).map((element) => [`Only ${element} spells`, only(element)]),
    ),
    "Two heroes": { players: 2 },
    "One hero": { players: 1 },
  };

  console.log(`\n${CAMPAIGNS} campaigns for each party.`);
  const rows = Object.entries(parties).map(([name, trials]) => {
    const simulation = new QuestSimulation({
      config: { mode: "campaign", pack },
      players: 3,
      strength: "strong",
      ...trials,
    });
    for (let game = 0; game < CAMPAIGNS; game++) simulation.play(`balance ${game}`);
    const {
      winRate = 0,
      encounterRate = 0,
      medianRounds,
      maxRounds,
      iceShare = 0,
      fireShare = 0,
      lightningShare = 0,
    } = simulation.figures();
    const casts = [iceShare, fireShare, lightningShare].map(percent).join(" / ");
    return [
      name,
      percent(winRate),
      `${(encounterRate * 100).toFixed(1)}%`,
      `${medianRounds}, ${maxRounds}`,
      casts,
    ];
  });
  printTable([
    ["Party", "Wins", "Encounters", "Rounds: median, most", "Casts: ice / fire / lightning"],
    ...rows,
  ]);
  return Promise.resolve();
}
