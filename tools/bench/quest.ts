import { shippedPack } from "../../server/games/quest/pack-folder.ts";
import { CLASSES, type HeroClass } from "../../shared/games/quest/classes.ts";
import type { Pack } from "../../shared/games/quest/pack/pack.ts";
import { goodsOf, type Party, sideOfSeat } from "../../shared/games/quest/party.ts";
import { QuestSimulation, type QuestTrials } from "../../shared/games/quest/simulation.ts";
import { percent } from "../../shared/games/quest/words.ts";
import { printTable, quantile } from "./table.ts";

const MATCHES = 1000;
/** Of each pairing of arena parties. There are 45. */
const BOUTS = 40;

function play(trials: QuestTrials, matches = MATCHES): { ends: Party[]; figures: Record<string, number> } {
  const simulation = new QuestSimulation(trials);
  const ends = Array.from({ length: matches }, (_, game) => simulation.play(`balance ${game}`));
  return { ends, figures: simulation.figures() };
}

function shareOf(parties: Party[], is: (party: Party) => boolean): number {
  return parties.filter(is).length / parties.length;
}

function hasWon({ end }: Party): boolean {
  return end?.result === "won";
}

/** The same seeds, played by different parties. Gives the ends of the first. */
function benchCampaigns(pack: Pack): Party[] {
  const parties: Record<string, Partial<QuestTrials>> = {
    "Answers intents and combines": {},
    "Each plays well, ignoring the others": { strength: "fair" },
    "Strongest blow at the first target": { strength: "weak" },
    "Two heroes, played well": { players: 2 },
    "One hero, played well": { players: 1 },
  };
  const results = Object.entries(parties).map(([name, trials]) => ({
    name,
    ...play({ config: { mode: "campaign", pack }, players: 3, strength: "strong", ...trials }),
  }));
  printTable([
    ["Party", "Wins", "Battles", "Rounds", "Rubles unspent, median"],
    ...results.map(
      ({ name, figures: { winRate = 0, battlesPerGame = 0, roundsPerGame = 0, medianUnspent = 0 } }) => [
        name,
        percent(winRate),
        battlesPerGame.toFixed(1),
        roundsPerGame.toFixed(0),
        percent(medianUnspent),
      ],
    ),
  ]);
  const alone = results.at(-1)?.ends ?? [];
  const byClass = CLASSES.map(
    (each) =>
      `${each} ${percent(
        shareOf(
          alone.filter(({ heroes }) => heroes[0]?.class === each),
          hasWon,
        ),
      )}`,
  );
  console.log(`One hero wins as: ${byClass.join(", ")}.`);
  return results[0]?.ends ?? [];
}

/** Bots draw their skills by lot, so the wins with a skill say more of its worth than its share does. */
function benchSkills(pack: Pack, ends: Party[]): void {
  const winners = ends.filter(hasWon);
  const skills = [...(pack.tables?.skills ?? []).entries()];
  const knows = (skill: number) => (party: Party) =>
    party.heroes.some((hero) => hero.skills?.includes(skill));
  printTable([
    ["Skill", "Class and level", "In winning parties", "Of those that picked at its level", "Wins with it"],
    ...skills.map(([skill, { name, level, class: heroClass }]) => {
      const rivals = skills.filter(([, other]) => other.level === level && other.class === heroClass);
      const picked = winners.filter((party) => rivals.some(([rival]) => knows(rival)(party)));
      return [
        name,
        `${heroClass} ${level}`,
        percent(shareOf(winners, knows(skill))),
        percent(shareOf(picked, knows(skill))),
        percent(shareOf(ends.filter(knows(skill)), hasWon)),
      ];
    }),
  ]);
  const kinds = ["ice", "fire", "lightning"].map((kind) => {
    const holds = (party: Party): boolean =>
      party.heroes.some(({ owned }) =>
        goodsOf(party, owned, "spell").some(({ element }) => element === kind),
      );
    return `${kind} ${percent(shareOf(winners, holds))}`;
  });
  console.log(`Winning parties that hold a spell of: ${kinds.join(", ")}.`);
}

function benchArena(pack: Pack): void {
  const trials = (heroes: number): QuestTrials => ({
    config: { mode: "arena", pack, heroes },
    players: 2,
    strength: "strong",
  });
  const winsOf = (ends: Party[], side?: number): number => shareOf(ends, ({ end }) => end?.winner === side);
  printTable([
    ["Arena, heroes a side", "Sun wins", "Moon wins", "Drawn", "Rounds: median, most"],
    ...[1, 2, 3].map((heroes) => {
      const { ends } = play(trials(heroes));
      const rounds = ends.map(({ round }) => round);
      const shares = [winsOf(ends, 0), winsOf(ends, 1), winsOf(ends)];
      return [`${heroes}`, ...shares.map(percent), `${quantile(rounds, 0.5)}, ${quantile(rounds, 1)}`];
    }),
  ]);

  const parties = CLASSES.flatMap((a, i) =>
    CLASSES.slice(i).flatMap((b, j) => CLASSES.slice(i + j).map((c) => [a, b, c])),
  );
  const wins = parties.map((): number[] => []);
  for (const [i, sun] of parties.entries()) {
    for (const [j, moon] of [...parties.entries()].slice(i + 1)) {
      const classes = (party: Party, seat: number): HeroClass | undefined =>
        (sideOfSeat(party, seat) === 0 ? sun : moon)[
          party.heroes.filter((hero) => hero.seat === seat).length
        ];
      const { ends } = play({ ...trials(3), classes }, BOUTS);
      wins[i]?.push(winsOf(ends, 0));
      wins[j]?.push(winsOf(ends, 1));
    }
  }
  printTable([
    ["Arena party", "Wins", "Parties that it beats, of 9", "Wins against its worst rival"],
    ...wins.map((rates, i) => [
      parties[i]?.join(", ") ?? "",
      percent(rates.reduce((sum, rate) => sum + rate, 0) / rates.length),
      `${rates.filter((rate) => rate > 0.5).length}`,
      percent(Math.min(...rates)),
    ]),
  ]);
}

/** The balance of the shipped pack. */
export function benchQuest(): Promise<void> {
  const pack = shippedPack();
  console.log(`\n${MATCHES} matches for each row, and ${BOUTS} for each pairing of arena parties.`);
  benchSkills(pack, benchCampaigns(pack));
  benchArena(pack);
  return Promise.resolve();
}
