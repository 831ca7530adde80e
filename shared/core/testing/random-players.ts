import { anyChoices } from "../any-choices.ts";
import { valuesOf } from "../arbitrary.ts";
import { type Move, type Rejection, type Seat, type Strength, STRENGTHS } from "../game.ts";
import { joinInput } from "../lineup.ts";
import { LocalRoom, type LocalRoomOptions } from "../local-room.ts";
import type { Match } from "../match.ts";
import type { Random } from "../random.ts";
import type { Sitter } from "../scheduler.ts";
import { spectatorInput } from "../spectator-input.ts";
import { withAnyRounding } from "./forbidden.ts";

const MOST_AT_THE_START = 3;
const MOST_SEATED = 4;
const SPECTATORS = ["spectator-1", "spectator-2", "spectator-3"];

export interface RandomPlayersOptions extends Omit<LocalRoomOptions, "think"> {
  allows(action: Move): boolean;
  /** What earlier matches left each seat with. */
  saves: ReadonlyMap<Seat, unknown>;
}

/** People who play well, try anything, and come and go, in a room that treats them as a server's would. */
export class RandomPlayers {
  /** How many seat numbers have been given out. */
  seatNumbers: number;
  /** How often one of them has had the chance to do something. */
  tries = 0;
  /** The bot's moves, and the reasons why the rules refused some of them. */
  readonly bot = { moves: 0, refusals: [] as string[] };
  readonly #match: Match;
  readonly #random: Random;
  readonly #options: RandomPlayersOptions;
  readonly #room: LocalRoom;
  readonly #anyAction: (random: Random) => Move | undefined;
  /** They have left, and the rules would not let their seats go. */
  readonly #gone = new Set<Seat>();

  constructor(match: Match, random: Random, options: RandomPlayersOptions) {
    const { game } = match;
    const { min, max } = game.seats(match.config);
    this.#match = match;
    this.#random = random;
    this.#options = options;
    this.#anyAction = valuesOf(game.action);
    this.seatNumbers = random.between(Math.max(min, 1), Math.max(min, Math.min(max, MOST_AT_THE_START)));
    let choices = anyChoices(match, this.seatNumbers, random);
    // The game may need more players than its least, such as an even number.
    while (!choices && this.seatNumbers < max) choices = anyChoices(match, ++this.seatNumbers, random);
    const sitters = Array.from({ length: this.seatNumbers }, (_, seat): Sitter => {
      const isBot = seat > 0 && game.hasBots && random.chance(0.3);
      const who = isBot ? { bot: random.pick(STRENGTHS) } : { save: options.saves.get(seat) };
      return { seat, presence: "here", choice: choices?.[seat], ...who };
    });
    this.#room = new LocalRoom(match, sitters, {
      ...options,
      think: (seat, strength) => this.#botsMove(seat, strength),
    });
  }

  get seats(): Seat[] {
    return this.#room.sitters.map(({ seat }) => seat);
  }

  start(): Rejection | null {
    return this.#room.start();
  }

  /** Lets the room do what is due. Failing that, somebody does something, and time passes. */
  goOn(): void {
    if (this.#room.step(this.#room.now)) return;
    this.tries++;
    if (this.#match.game.spectatorActions && this.#random.chance(0.25)) this.#playAsSpectator();
    else this.#act(this.#random.pick(this.#people));
    this.#wait();
  }

  get #people(): Sitter[] {
    return this.#room.sitters.filter(({ seat, bot }) => !bot && !this.#gone.has(seat));
  }

  #act(person: Sitter): void {
    const roll = this.#random.below(100);
    if (person.presence === "away") {
      if (roll < 30) person.presence = "here";
    } else if (roll < 2) person.presence = "away";
    else if (roll < 3) this.#join();
    else if (roll < 4) this.#leave(person);
    else if (roll < 27) this.#playAnything(person.seat);
    else this.#playWell(person.seat);
  }

  #playAnything(seat: Seat): void {
    const action = this.#anyAction(this.#random);
    if (action && this.#options.allows(action)) this.#room.play(action, seat);
  }

  /** What a bot would do in some seat gets further into the rules than a random action. */
  #playAsSpectator(): void {
    const random = this.#random;
    const action = random.chance(0.5)
      ? this.#botsMove(random.pick(this.seats), random.pick(STRENGTHS))
      : this.#anyAction(random);
    if (action && this.#match.game.spectatorActions?.includes(action.type) && this.#options.allows(action))
      this.#room.play(spectatorInput(random.pick(SPECTATORS), action), null);
  }

  #playWell(seat: Seat): void {
    const action = this.#botsMove(seat, this.#random.pick(STRENGTHS));
    if (!action) return;
    const rejection = this.#room.play(action, seat);
    this.bot.moves++;
    if (rejection) this.bot.refusals.push(`${JSON.stringify(action)}: ${rejection.message}`);
  }

  /** Now and then everybody sits still until a bot has moved, or even until the deadline. */
  #wait(): void {
    const room = this.#room;
    const roll = this.#random.below(100);
    const task = room.next();
    if (task?.kind === "presence") return;
    const until = roll < 3 ? this.#match.deadline() : roll < 50 && task?.kind === "bot" ? task.at : null;
    room.now = Math.max(room.now, Math.ceil(until ?? room.now + this.#random.below(500)));
  }

  #botsMove(seat: Seat, strength: Strength): Move | null {
    const { game } = this.#match;
    const view = this.#match.view(seat);
    const action = withAnyRounding(() => game.bot(view, seat, strength, this.#random));
    return action && game.action.parse(action);
  }

  #join(): void {
    const room = this.#room;
    const { max, joinLate } = this.#match.game.seats(this.#match.config);
    if (!joinLate || room.sitters.length >= Math.min(max, MOST_SEATED)) return;
    const seat = this.seatNumbers;
    room.sitters.push({ seat, presence: "here" });
    if (room.play(joinInput(this.#match.game, { seat, save: this.#options.saves.get(seat) }), seat))
      room.sitters.pop();
    else this.seatNumbers++;
  }

  #leave(person: Sitter): void {
    const room = this.#room;
    const { min } = this.#match.game.seats(this.#match.config);
    if (this.#people.length === 1 || room.sitters.length - this.#gone.size <= min) return;
    if (room.play({ type: "@leave" }, person.seat)) {
      this.#gone.add(person.seat);
      person.presence = "away";
    } else {
      room.sitters = room.sitters.filter((other) => other !== person);
    }
  }
}
