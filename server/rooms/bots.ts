import type { Game, Move, Seat, Strength } from "../../shared/core/game.ts";
import type { Match } from "../../shared/core/match.ts";
import type { Cancel } from "../base/clock.ts";
import type { RoomRecord } from "../store/store.ts";
import type { Services } from "./services.ts";

/** What bots need of a room. */
interface BotsRoom {
  record: RoomRecord;
  match: { game: Game; runner: Match; record: { id: string; phase: string } };
  presence: { isAnyoneHere: boolean };
  isJournalFull: boolean;
  play(input: Move, seat: Seat, actionId: null): unknown;
}

/** The seats that the room plays now: its bots, and those that the game wants a stand-in for. */
function botSeats({ record, match, presence, isJournalFull }: BotsRoom): Map<Seat, Strength> {
  const seats = new Map<Seat, Strength>();
  if (match.record.phase !== "playing" || isJournalFull) return seats;
  for (const seat of match.game.standIns(match.runner.state)) seats.set(seat, "strong");
  for (const { seat, bot } of record.seats) if (bot) seats.set(seat, bot);
  // Bots do not play on in an empty room.
  if (seats.size > 0 && !presence.isAnyoneHere) seats.clear();
  return seats;
}

/** Gives each bot a look at its view after every change, at the game's pace. Their moves are journaled like anyone's. */
export class Bots {
  readonly #services: Services;
  readonly #run: (command: () => void) => void;
  readonly #thinking = new Map<Seat, Cancel>();
  /** The match and `seq` that each last looked at. With nothing new there, it has nothing new to do. */
  readonly #looked = new Map<Seat, string>();
  #isStopped = false;

  constructor(services: Services, run: (command: () => void) => void) {
    this.#services = services;
    this.#run = run;
  }

  wake(room: BotsRoom): void {
    const { game, runner } = room.match;
    // This follows every move, and most rooms have no bot.
    if (!room.record.seats.some(({ bot }) => bot) && game.standIns(runner.state).length === 0) return;
    for (const [seat, strength] of botSeats(room)) {
      if (this.#thinking.has(seat) || this.#looked.get(seat) === momentOf(room)) continue;
      const pace = game.botPace(game.view(runner.state, runner.audienceOf(seat)), strength);
      this.#thinking.set(
        seat,
        this.#services.clock.after(pace, () => this.#run(() => this.#think(room, seat))),
      );
    }
  }

  stop(): void {
    this.#isStopped = true;
    for (const cancel of this.#thinking.values()) cancel();
  }

  #think(room: BotsRoom, seat: Seat): void {
    const strength = botSeats(room).get(seat);
    if (!strength) return void this.#thinking.delete(seat);
    const { workers, entropy, log } = this.#services;
    const { game, runner, record } = room.match;
    this.#looked.set(seat, momentOf(room));
    const move = (action: Move | null): void => {
      this.#thinking.delete(seat);
      // If the room emptied while it thought, it must look again when somebody is back.
      if (room.match.record.id !== record.id || !botSeats(room).has(seat)) this.#looked.delete(seat);
      else if (action) room.play(game.action.parse(action), seat, null);
    };
    // Its chances are not from the match's seed: what a bot does must tell nothing about that.
    workers.think(game, { view: runner.view(seat), seat, strength, seed: entropy(32) }).then(
      (action) => this.#run(() => move(action)),
      (error: unknown) => {
        this.#thinking.delete(seat);
        if (!this.#isStopped) log.error({ err: error, match: record.id }, "a bot failed");
      },
    );
  }
}

function momentOf({ match }: BotsRoom): string {
  return `${match.record.id} ${match.runner.seq}`;
}
