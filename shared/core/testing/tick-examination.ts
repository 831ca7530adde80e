// The conformance suite's checks, for a real-time game.
import { bytesToHex } from "@noble/hashes/utils.js";
import { anyChoices } from "../any-choices.ts";
import { type Game, type Move, SCREEN, type Seat, SPECTATOR, STRENGTHS, type Viewer } from "../game.ts";
import { copyJson, firstDifference } from "../json.ts";
import { type Entrant, joinInput, startInput } from "../lineup.ts";
import { type Entry, Match } from "../match.ts";
import { Random } from "../random.ts";
import type { Input } from "../realtime/contract.ts";
import type { Packed } from "../realtime/inputs.ts";
import { isCheckpoint } from "../realtime/playback.ts";
import type { Realtime } from "../realtime/realtime.ts";
import { Ticker } from "../realtime/ticker.ts";
import { type Replay, REPLAY_FORMAT } from "../replay.ts";
import { commitmentTo, matchSeed, seedFromText } from "../seed.ts";
import { verifyReplay } from "../verify.ts";
import { withAnyRounding } from "./forbidden.ts";
import { lostInJson } from "./lost-in-json.ts";
import type { Trial } from "./conformance.ts";

const MOST_TICKS = 20_000;
const MOST_AT_THE_START = 4;
/** A prediction cannot foresee a hit or a pickup. One that misses in more of the ticks than this is not `step`'s own. */
const MOST_MISSED_SHARE = 0.1;

const throughJson = <T>(value: T): T => JSON.parse(JSON.stringify(value)) as T;

/** Plays one match with bots and with people who mash the controls, come and go, and checks the contract on the way. */
export class TickExamination {
  readonly #game: Game;
  readonly #realtime: Realtime;
  readonly #trial: Trial;
  readonly #name: string;
  readonly #random: Random;
  readonly #secret: string;
  readonly #live: Match;
  readonly #ticker: Ticker;
  /** Only ever takes stored entries, as a restarted server does. */
  readonly #restarted: Match;
  readonly #entries: Entry[] = [];
  readonly #seated: Entrant[] = [];
  readonly #held = new Map<Seat, Packed>();
  readonly #predictions = { made: 0, missed: 0, place: "" };
  #seatNumbers = 0;

  constructor(game: Game, trial: Trial, given: unknown, name: string) {
    this.#game = game;
    this.#realtime = game.realtime as Realtime;
    this.#trial = trial;
    this.#name = name;
    this.#random = new Random(seedFromText(name), "conformance");
    this.#secret = bytesToHex(seedFromText(`secret ${name}`));
    const config = game.config.parse(given);
    const seed = matchSeed(config, this.#secret, []);
    this.#live = new Match(game, config, seed);
    this.#restarted = new Match(game, throughJson(config), seed);
    this.#ticker = new Ticker(this.#live, this.#random, (...args) => this.#think(...args));
    this.#same(
      config,
      game.config.parse(throughJson(config)),
      "The config schema must accept its own output",
    );
    if ("seed" in game.publicConfig(config)) this.#fail("publicConfig must leave the seed out");
  }

  run(): Replay {
    this.#start();
    const { mostInputs = MOST_TICKS } = this.#trial;
    while (!this.#live.outcome()) {
      if (this.#ticker.running.tick >= mostInputs)
        this.#fail(
          `The match has not ended after ${mostInputs} ticks. If it is merely long, raise mostInputs in the trial`,
        );
      this.#tick();
      if (!this.#live.outcome() && this.#random.below(2000) === 0) this.#comeOrGo();
    }
    for (const { seat } of this.#seated)
      this.#requirePlain("A save", this.#game.save?.(this.#live.state, seat, undefined) ?? null);
    const { made, missed, place } = this.#predictions;
    if (missed > made * MOST_MISSED_SHARE)
      this.#fail(
        `predict.move missed in ${missed} of ${made} ticks (at "${place}"). Let step and predict call one function`,
      );
    return this.#verifiedReplay();
  }

  #start(): void {
    const [game, random] = [this.#game, this.#random];
    const { min, max } = game.seats(this.#live.config);
    let count = random.between(Math.max(min, 1), Math.max(min, Math.min(max, MOST_AT_THE_START)));
    let choices = anyChoices(this.#live, count, random);
    while (!choices && count < max) choices = anyChoices(this.#live, ++count, random);
    for (let seat = 0; seat < count; seat++) {
      const isBot = seat > 0 && game.hasBots && random.chance(0.7);
      this.#seated.push({ seat, choice: choices?.[seat], bot: isBot ? random.pick(STRENGTHS) : undefined });
    }
    this.#seatNumbers = count;
    this.#journal(startInput(game, this.#seated, 0), null);
  }

  #comeOrGo(): void {
    const { min, max, joinLate } = this.#game.seats(this.#live.config);
    const mayJoin = joinLate && this.#seated.length < max;
    if (!mayJoin && this.#seated.length <= Math.max(min, 1)) return;
    const ticks = this.#realtime.unjournaled(this.#ticker.running);
    if (ticks) this.#journal(ticks, null);
    if (mayJoin) {
      const seat = this.#seatNumbers++;
      this.#seated.push({ seat });
      this.#journal(joinInput(this.#game, { seat }), seat);
    } else {
      this.#journal({ type: "@leave" }, (this.#seated.pop() as Entrant).seat);
    }
  }

  #tick(): void {
    const [ticker, random] = [this.#ticker, this.#random];
    const { form } = this.#realtime;
    for (const { seat } of this.#seated.filter(({ bot }) => !bot)) {
      if (random.chance(0.1))
        this.#held.set(
          seat,
          form.any((least, most) => random.between(least, most)),
        );
      ticker.receive(seat, [ticker.running.tick + 1, ...(this.#held.get(seat) ?? [])]);
    }
    const { seat } = random.pick(this.#seated);
    const before = this.#live.view(seat);
    const { events, entry } = ticker.tick(this.#seated);
    this.#checkPrediction(seat, before);
    const onlooker = this.#game.screen && random.chance(0.5) ? SCREEN : SPECTATOR;
    const viewer = random.chance(0.2) ? onlooker : seat;
    this.#checkView(viewer);
    for (const event of events) this.#checkEvent(event, viewer);
    if (entry) this.#journal(entry, null);
  }

  #think(...args: Parameters<NonNullable<Realtime["rules"]["bot"]>>): Input {
    const { rules } = this.#realtime;
    const input = withAnyRounding(() => rules.bot?.(...args));
    if (!rules.input.safeParse(input).success)
      this.#fail(`The bot's input ${JSON.stringify(input)} is outside the schema`);
    return input as Input;
  }

  #checkPrediction(seat: Seat, before: unknown): void {
    const { rules, form } = this.#realtime;
    const figure = copyJson(rules.predict?.figure(before, seat));
    const real = rules.predict?.figure(this.#live.view(seat), seat);
    if (!figure || !real) return;
    const untouched = copyJson(before);
    rules.predict?.move(figure, form.unpack(this.#ticker.running.inputs[seat] ?? form.neutral), before);
    this.#same(before, untouched, "predict.move must change only the figure");
    const gliding = (rules.smooth ?? ["x", "y"]).find(
      (key) => Reflect.get(figure, key) !== Reflect.get(real, key),
    );
    this.#predictions.made++;
    if (gliding !== undefined)
      Object.assign(this.#predictions, { missed: this.#predictions.missed + 1, place: gliding });
  }

  #checkView(viewer: Viewer): void {
    const { game } = this.#ticker.running;
    const { rules } = this.#realtime;
    const view = rules.view(game, viewer);
    this.#requirePlain("A view", view);
    if (!this.#trial.disguise) return;
    const disguised = copyJson(game);
    this.#trial.disguise(disguised, viewer, this.#random);
    this.#same(rules.view(disguised, viewer), view, "The view gives a secret away: leave it out in view");
  }

  #checkEvent(event: unknown, viewer: Viewer): void {
    const { running } = this.#ticker;
    this.#requirePlain("An event", event);
    const other = copyJson(event);
    this.#trial.disguiseEvent?.(other, viewer, this.#random, running.game);
    const [shown, otherwise] = [event, other].map((each) => this.#realtime.reveal(running, [each], viewer));
    this.#same(shown, otherwise, "An event gives a secret away: leave it out in reveal");
  }

  #journal(input: Move, seat: Seat | null): void {
    const live = this.#live;
    this.#requirePlain("The state", this.#ticker.running.game);
    const step = live.play(input, seat, live.time);
    if (!("entry" in step)) this.#fail(`The rules refuse ${input.type}: ${step.message}`);
    const stored = throughJson(step.entry);
    this.#entries.push(stored);
    this.#restarted.restore(stored);
    if (isCheckpoint(stored)) return;
    const advice = "A restart changes the state: keep all that matters in it, and change it in step only";
    this.#same(live.state, this.#restarted.state, advice);
  }

  #verifiedReplay(): Replay {
    const replay = throughJson<Replay>({
      format: REPLAY_FORMAT,
      game: this.#game.id,
      config: this.#live.config,
      commitment: commitmentTo(this.#secret),
      secret: this.#secret,
      nonces: [],
      seats: Array.from({ length: this.#seatNumbers }, (_, seat) => ({ seat, name: `Seat ${seat}` })),
      entries: this.#entries,
    });
    const verdict = verifyReplay(this.#game, replay);
    if (verdict.status === "mismatch")
      this.#fail(`The replay differs from live play at ${verdict.place}. ${verdict.reason}`);
    return replay;
  }

  #requirePlain(what: string, value: unknown): void {
    const lost = lostInJson(value);
    if (lost)
      this.#fail(
        `${what} has ${lost}, which does not survive JSON. Use plain objects, lists and finite numbers`,
      );
  }

  #same(a: unknown, b: unknown, advice: string): void {
    const place = firstDifference(a, b);
    if (place !== null) this.#fail(`${advice} (at "${place}")`);
  }

  #fail(advice: string): never {
    throw new Error(
      `${this.#game.id}, match "${this.#name}", after tick ${this.#ticker.running.tick}: ${advice}.`,
    );
  }
}
