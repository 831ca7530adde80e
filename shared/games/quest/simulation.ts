import { playOut, type Strength } from "../../index.ts";
import type { HeroClass } from "./classes.ts";
import { bot, recruitAs } from "./bot/bot.ts";
import { playAtRandom } from "./bot/random-play.ts";
import type { QuestConfig } from "./config.ts";
import type { QuestEvent } from "./events.ts";
import { quest } from "./game.ts";
import type { Element } from "./pack/pack.ts";
import { type Party, seatsWithoutHero } from "./party.ts";
import { COMMON, groundAt } from "./squares.ts";

export interface QuestTrials {
  config: QuestConfig;
  players: number;
  strength: Strength | "random";
  /** Each seat's class. Left out, the bots choose. */
  classes?: HeroClass[];
}

/** Plays quests one at a time, and keeps count. */
export class QuestSimulation {
  readonly #trials: QuestTrials;
  readonly #rounds: number[] = [];
  readonly #casts: Record<Element, number> = { ice: 0, fire: 0, lightning: 0 };
  readonly #count = {
    games: 0,
    wins: 0,
    unfinished: 0,
    commonSteps: 0,
    encounters: 0,
    defeats: 0,
    attacks: 0,
  };

  constructor(trials: QuestTrials) {
    this.#trials = trials;
  }

  play(seed: string): void {
    const { config, players, strength, classes } = this.#trials;
    const count = this.#count;
    let [rows, rounds]: [string[], number] = [[], 0];

    const watch = (event: QuestEvent): void => {
      if (event.type === "charted" || (event.type === "entered" && config.mode === "classic"))
        rows = event.land.rows;
      if (event.type === "moved" && !event.isRetreat && groundAt(rows, event.to) === COMMON)
        count.commonSteps++;
      if (event.type === "ambushed" && event.monsters[0]?.kind !== "boss") count.encounters++;
      if (event.type === "round") rounds++;
      if (event.type === "struck") {
        const spell = event.spell && config.pack.goods[event.spell.item];
        if (spell?.kind === "spell") this.#casts[spell.element]++;
        else count.attacks++;
      }
      if (event.type !== "fought") return;
      this.#rounds.push(rounds);
      rounds = 0;
      if (event.result === "defeat") count.defeats++;
    };

    const outcome = playOut(quest, {
      config,
      seed,
      players,
      strength: "strong",
      mostEntries: config.mode === "classic" ? 500 : 20_000,
      player(view, seat, random) {
        const party = view as Party;
        const wanted = classes?.[seat];
        if (wanted && party.stage === "muster" && seatsWithoutHero(party).includes(seat))
          return recruitAs(party, wanted, random);
        return strength === "random" ? playAtRandom(party, seat, random) : bot(party, seat, strength, random);
      },
      onEntry: (entry) => (entry.events as QuestEvent[]).forEach(watch),
    });
    count.games++;
    if (outcome?.result === "won") count.wins++;
    if (!outcome) count.unfinished++;
  }

  figures(): Record<string, number> {
    const { games, wins, unfinished, commonSteps, encounters, defeats, attacks } = this.#count;
    const rounds = this.#rounds.toSorted((a, b) => a - b);
    const { ice, fire, lightning } = this.#casts;
    const casts = ice + fire + lightning;
    const ratio = (part: number, all: number): number =>
      all === 0 ? 0 : Math.round((part / all) * 10_000) / 10_000;
    return {
      games,
      winRate: ratio(wins, games),
      encounterRate: ratio(encounters, commonSteps),
      medianRounds: rounds[rounds.length >> 1] ?? 0,
      maxRounds: rounds.at(-1) ?? 0,
      battlesPerGame: ratio(rounds.length, games),
      roundsPerGame: ratio(
        rounds.reduce((sum, each) => sum + each, 0),
        games,
      ),
      defeatsPerGame: ratio(defeats, games),
      spellShare: ratio(casts, casts + attacks),
      iceShare: ratio(ice, casts),
      fireShare: ratio(fire, casts),
      lightningShare: ratio(lightning, casts),
      unfinished,
    };
  }
}
