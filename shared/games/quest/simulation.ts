import { playOut, type Seat, type Strength } from "../../index.ts";
import type { HeroClass } from "./classes.ts";
import { bot, recruitAs } from "./bot/bot.ts";
import { playAtRandom } from "./bot/random-play.ts";
import type { QuestConfig } from "./config.ts";
import type { QuestEvent } from "./events.ts";
import { quest } from "./game.ts";
import type { Element } from "./pack/pack.ts";
import { heroAt, type Party } from "./party.ts";
import { whyNotRecruit } from "./rules/company.ts";
import { evolve, initial } from "./rules/state.ts";
import { COMMON, FOG, groundAt } from "./squares.ts";

export interface QuestTrials {
  config: QuestConfig;
  players: number;
  strength: Strength | "random";
  /** The class of the seat's next hero. Left out, the bots choose. */
  classes?: (party: Party, seat: Seat) => HeroClass | undefined;
}

/** Plays quests one at a time, and keeps count. */
export class QuestSimulation {
  readonly #trials: QuestTrials;
  readonly #rounds: number[] = [];
  /** Of each quest, the rubles that were left as a share of those that were earned. */
  readonly #unspent: number[] = [];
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

  /** Gives the party as it ended. `onEvent` is told of each event before it is applied. */
  play(seed: string, onEvent?: (event: QuestEvent, party: Party) => void): Party {
    const { config, players, strength, classes } = this.#trials;
    const count = this.#count;
    let [rows, rounds]: [string[], number] = [[], 0];
    let earned = 0;
    const state = initial(config);
    const { party } = state;

    const watch = (event: QuestEvent): void => {
      if (event.type === "charted" || (event.type === "entered" && !event.land.rows.join("").includes(FOG)))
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
      if (event.type === "acted" && event.move === undefined) {
        const spell = config.pack.goods[event.item ?? -1];
        if (spell?.kind === "spell") this.#casts[spell.element]++;
        else count.attacks++;
      }
      if (event.type === "rewarded" || event.type === "found")
        earned += event.rubles * (event.type === "found" ? party.heroes.length : 1);
      if (event.type === "changed")
        earned += Math.max(0, (event.values.rubles ?? 0) - heroAt(party, event.hero).rubles);
      onEvent?.(event, party);
      evolve(state, event);
      if (event.type !== "fought" && !(event.type === "ended" && party.arena)) return;
      this.#rounds.push(rounds);
      rounds = 0;
      if (event.type === "fought" && event.result === "defeat") count.defeats++;
    };

    const outcome = playOut(quest, {
      config,
      seed,
      players,
      strength: "strong",
      mostEntries: config.mode === "classic" ? 500 : 20_000,
      player(view, seat, random) {
        const seen = view as Party;
        const wanted = classes?.(seen, seat);
        if (wanted && !whyNotRecruit(seen, seat)) return recruitAs(seen, wanted, random);
        return strength === "random" ? playAtRandom(seen, seat, random) : bot(seen, seat, strength, random);
      },
      onEntry: (entry) => (entry.events as QuestEvent[]).forEach(watch),
    });
    count.games++;
    // In the arena, the wins are the first side's.
    if (outcome?.result === "won" && party.end?.winner !== 1) count.wins++;
    if (!outcome) count.unfinished++;
    if (earned > 0) this.#unspent.push(party.heroes.reduce((sum, hero) => sum + hero.rubles, 0) / earned);
    return party;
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
      medianUnspent: ratio(this.#unspent.toSorted((a, b) => a - b)[this.#unspent.length >> 1] ?? 0, 1),
      unfinished,
    };
  }
}
