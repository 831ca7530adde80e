import { shippedPack } from "../../server/games/quest/pack-folder.ts";
import { CLASSES, type HeroClass } from "../../shared/games/quest/classes.ts";
import type { Pack } from "../../shared/games/quest/pack/pack.ts";
import { REGIONS } from "../../shared/games/quest/pack/tables.ts";
import { type Party, sideOfSeat } from "../../shared/games/quest/party.ts";
import { QuestSimulation, type QuestTrials } from "../../shared/games/quest/simulation.ts";
import { percent } from "../../shared/games/quest/words.ts";
import { printTable, quantile } from "./table.ts";

const MATCHES = 1000;
/** Of each pairing of arena parties. There are 45. */
const BOUTS = 60;

/** A party as it ended, and what it did on the way. */
interface Played extends Party {
  /** The skills, by name, and the kinds of spell that its heroes used. */
  used: Set<string>;
  /** The region, from 1, in which it last gained a level. */
  grewIn: number;
}

function play(trials: QuestTrials, matches = MATCHES): { ends: Played[]; figures: Record<string, number> } {
  const simulation = new QuestSimulation(trials);
  const ends = Array.from({ length: matches }, (_, game): Played => {
    const used = new Set<string>();
    let grewIn = 0;
    const party = simulation.play(`balance ${game}`, (event, { land, goods }) => {
      if (event.type === "grew") grewIn = land.region + 1;
      if (event.type !== "acted" || event.move !== undefined) return;
      const good = goods[event.item ?? -1];
      used.add(good?.kind === "spell" ? good.element : event.name);
    });
    return { ...party, used, grewIn };
  });
  return { ends, figures: simulation.figures() };
}

function shareOf(parties: Played[], is: (party: Played) => boolean): number {
  return parties.filter(is).length / parties.length;
}

function hasWon({ end }: Party): boolean {
  return end?.result === "won";
}

/** The same seeds, played by different parties. Gives the ends of the first. */
function benchCampaigns(pack: Pack): Played[] {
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
  const [together, alone] = [results[0]?.ends ?? [], results.at(-1)?.ends ?? []];
  const byClass = CLASSES.map((each) => {
    const ends = alone.filter(({ heroes }) => heroes[0]?.class === each);
    return `${each} ${percent(shareOf(ends, hasWon))}`;
  });
  console.log(`One hero wins as: ${byClass.join(", ")}.`);
  const stillGrowing = shareOf(together.filter(hasWon), ({ grewIn }) => grewIn === REGIONS);
  console.log(`Winning parties that gain a level in the last region: ${percent(stillGrowing)}.`);
  return together;
}

/** Bots draw their skills by lot, so a skill's use and the wins with it say more of its worth than its picks do. */
function benchSkills(pack: Pack, ends: Played[]): void {
  const winners = ends.filter(hasWon);
  const skills = [...(pack.tables?.skills ?? []).entries()];
  const knows = (skill: number) => (party: Party) =>
    party.heroes.some((hero) => hero.skills?.includes(skill));
  const usedBy = (name: string): string => percent(shareOf(winners, ({ used }) => used.has(name)));
  printTable([
    ["Skill", "Class and level", "Winning parties that used it", "That picked it", "Wins with it"],
    ...skills.map(([skill, { name, level, class: heroClass }]) => [
      name,
      `${heroClass} ${level}`,
      usedBy(name),
      percent(shareOf(winners, knows(skill))),
      percent(shareOf(ends.filter(knows(skill)), hasWon)),
    ]),
  ]);
  const kinds = ["ice", "fire", "lightning"].map((kind) => `${kind} ${usedBy(kind)}`);
  console.log(`Winning parties that cast a spell of: ${kinds.join(", ")}.`);
}

function benchArena(pack: Pack): void {
  const trials = (heroes: number): QuestTrials => ({
    config: { mode: "arena", pack, heroes },
    players: 2,
    strength: "strong",
  });
  const winsOf = (ends: Played[], side?: number): number => shareOf(ends, ({ end }) => end?.winner === side);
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
