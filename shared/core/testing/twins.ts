import {
  type GameTime,
  isSystemInput,
  type Move,
  onlookersOf,
  SCREEN,
  type Seat,
  SPECTATOR,
  type Viewer,
} from "../game.ts";
import { copyJson, firstDifference } from "../json.ts";
import { type Entry, Match } from "../match.ts";
import type { Random } from "../random.ts";
import { isSpectatorInput } from "../spectator-input.ts";
import type { Trial } from "./conformance.ts";
import type { Disguises } from "./disguises.ts";
import { RefusalProbe } from "./refusal-probe.ts";
import { SecretFields, unlessThrown } from "./secret-fields.ts";

const ROUNDS_AFTER_A_MOVE = 3;
export const LEAKING_EVENT = "An event gives a secret away: leave it out in reveal";

interface Setting {
  live: Match;
  seed: Uint8Array;
  trial: Trial;
  disguises: Disguises;
  random: Random;
  probes: Random;
  fail: (advice: string) => never;
}

/** Holds a match against copies of it with other secrets, which a viewer must not be able to tell from it. */
export class Twins {
  readonly #setting: Setting;
  readonly #probe: RefusalProbe;
  readonly #fields: SecretFields;

  constructor(setting: Setting) {
    const { live, probes, trial } = setting;
    this.#setting = setting;
    this.#probe = new RefusalProbe(live.game, probes);
    this.#fields = new SecretFields(live.game, trial.tells);
  }

  /** Compares views and refusals before an input is played. Gives the function that compares its events afterwards. */
  compare(input: Move, time: GameTime, viewer: Viewer): (entry: Entry, seen: unknown[]) => void {
    const { live, trial } = this.#setting;
    if (isSpectatorInput(input)) this.#probe.remember(input.action);
    else if (!isSystemInput(input)) this.#probe.remember(input);
    const given = trial.disguise && this.#givenTwin(viewer);
    const automatic = live.game.hiddenFrom && !given ? this.#automaticTwins(viewer) : [];
    for (const twin of given ? [given] : automatic) this.#compareRefusals(twin, viewer, time);
    const before = live.game.hiddenFrom && copyJson(live.state);

    return (entry, seen) => {
      if (entry.seat !== null && !isSystemInput(input)) this.#afterMove(input, entry.seat, time);
      if (given) this.#compareEvents(given, entry, seen, viewer);
      if (!before) return;
      for (const each of new Set([...onlookersOf(live.game), viewer]))
        this.#report(this.#fields.leakFromEvents(before, entry.events, each));
      for (const twin of automatic)
        this.#report(this.#fields.leakFromState(twin, entry, seen, { before, after: live.state, viewer }));
    };
  }

  /** A move changes most what its own seat may do next, so that seat is always asked. */
  #afterMove(action: Move, seat: Seat, time: GameTime): void {
    const { live, trial } = this.#setting;
    if (trial.disguise || !live.game.hiddenFrom || live.outcome()) return;
    this.#probe.rememberTaken(action, seat);
    for (let round = 0; round < ROUNDS_AFTER_A_MOVE; round++)
      for (const twin of this.#automaticTwins(seat)) this.#compareRefusals(twin, seat, time);
  }

  #givenTwin(viewer: Viewer): Match {
    const { live, trial, random } = this.#setting;
    const twin = this.#twin((state) => trial.disguise?.(state, viewer, random));
    const mend = live.game.hiddenFrom
      ? "keep it out of derived, and of what evolve makes public"
      : "leave it out in view";
    this.#same(twin.view(viewer), live.view(viewer), `The view gives a secret away: ${mend}`);
    return twin;
  }

  /** Those that look just like the match. One that rightly looks otherwise may rightly answer otherwise too. */
  #automaticTwins(viewer: Viewer): Match[] {
    const { live, disguises, random } = this.#setting;
    const hidden = this.#fields.hidden(live.state, viewer);
    const twins = [
      this.#twin((state) => disguises.changeAll(state, hidden, random)),
      this.#twin((state) => disguises.changeOne(state, hidden, random)),
    ];
    for (const twin of twins) this.#report(this.#fields.leakInView(live, twin, viewer));
    const view = live.view(viewer);
    return twins.filter((twin) => unlessThrown(() => firstDifference(twin.view(viewer), view)) === null);
  }

  #twin(disguise: (state: object) => void): Match {
    const { live, seed } = this.#setting;
    const state = structuredClone(live.state);
    disguise(state);
    return Object.assign(new Match(live.game, live.config, seed, state), { seq: live.seq, time: live.time });
  }

  #compareRefusals(twin: Match, viewer: Viewer, time: GameTime): void {
    const { live } = this.#setting;
    const canAct = viewer === SPECTATOR ? live.game.spectatorActions !== undefined : viewer !== SCREEN;
    const difference = canAct && live.seq > 0 && this.#probe.differenceBetween(live, twin, viewer, time);
    if (difference)
      this.#report(`A refusal gives a secret away: ${difference}. Refuse only for what the sender can see`);
  }

  /** Where other secrets lead to the same picture, the events on the way must be the same too. */
  #compareEvents(twin: Match, { input, seat, time }: Entry, seen: unknown[], viewer: Viewer): void {
    const { live } = this.#setting;
    const other = twin.play(input, seat, time, [live.audienceOf(viewer)]);
    const advice = live.game.hiddenFrom
      ? "An event gives a secret away: take it out of publicEvents"
      : LEAKING_EVENT;
    if ("entry" in other && firstDifference(twin.view(viewer), live.view(viewer)) === null)
      this.#same(other.seen[0], seen, advice);
  }

  #same(a: unknown, b: unknown, advice: string): void {
    const place = firstDifference(a, b);
    if (place !== null) this.#report(`${advice} (at "${place}")`);
  }

  #report(advice: string | undefined): void {
    if (advice) this.#setting.fail(advice);
  }
}
