import { z } from "zod";
import { isSystemInput, type Move } from "../../../shared/core/game.ts";
import { firstDifference } from "../../../shared/core/json.ts";
import { Match } from "../../../shared/core/match.ts";
import { firstSeed, OriginCheck } from "../../../shared/core/origin.ts";
import { parse } from "../../../shared/core/parse.ts";
import { hexSchema } from "../../../shared/core/replay.ts";
import { MOST_CHOICE_CHARACTERS } from "../../rooms/player-commands.ts";
import { gameNamed, type Services } from "../../rooms/services.ts";
import { carryOutJob } from "../../rooms/slow-work.ts";
import type { StoredEntry, WholeRoom } from "../../store/store.ts";
import type { SentParcel } from "./wire.ts";

export type Inspector = Pick<Services, "games" | "limits" | "workers" | "watchdog">;

function insist(isSo: boolean, fault: string): void {
  if (!isSo) throw new Error(fault);
}

function isRising(numbers: number[]): boolean {
  return numbers.every((number, i) => number > (numbers[i - 1] ?? -1));
}

/**
 * Holds what a sender sends to this host's own rules and limits, and throws what is wrong with it. Each entry
 * is decided again, so a journal that could not have been played never comes in.
 */
export class Inspection {
  readonly #services: Inspector;
  readonly #sent: SentParcel;
  readonly #runner: Match;
  readonly #origin: OriginCheck;
  readonly #systemInput: z.ZodType<Move>;

  constructor(services: Inspector, sent: SentParcel) {
    const { limits } = services;
    const { room, match, chat } = sent;
    const oldSeats = match.from?.seats ?? [];
    const people = room.seats.filter(({ bot }) => !bot).map(({ seat }) => seat);
    insist(
      sent.entries <= limits.journalEntries,
      `its journal is over this host's limit of ${limits.journalEntries} entries`,
    );
    insist(room.seats.length <= limits.seats, `it is over this host's limit of ${limits.seats} seats`);
    insist(isRising(room.seats.map(({ seat }) => seat)), "its seats are out of order");
    insist(
      [...room.seats, ...match.players, ...oldSeats].every(({ seat }) => seat < limits.seatNumbers),
      `a seat's number is over this host's limit of ${limits.seatNumbers}`,
    );
    insist(
      [room.leader, room.absentLeader].every((seat) => seat === null || people.includes(seat)),
      "its leader has no seat",
    );
    insist(isRising(chat.map(({ n }) => n)), "its chat is out of order");

    const game = gameNamed(services, match.game);
    const config = parse(game.config, match.config, "config");
    insist(
      [...room.seats, ...oldSeats].every(
        ({ choice = {} }) => JSON.stringify(choice).length <= MOST_CHOICE_CHARACTERS,
      ),
      "a seat's choice is too long",
    );
    const seat = z
      .int()
      .min(0)
      .max(limits.seatNumbers - 1);
    const seats = z.array(seat).max(limits.seatNumbers);
    const bySeat = z.record(z.string(), z.unknown()).optional();
    this.#systemInput = z.discriminatedUnion("type", [
      z.object({
        type: z.literal("@start"),
        seats,
        bots: seats.optional(),
        leader: seat.optional(),
        choices: bySeat,
        saves: bySeat,
      }),
      z.object({
        type: z.literal("@join"),
        bot: z.boolean().optional(),
        choice: z.unknown().optional(),
        save: z.unknown().optional(),
      }),
      z.object({ type: z.literal("@leave"), kicked: z.boolean().optional() }),
      z.object({ type: z.literal("@from"), seed: hexSchema(32) }),
      // The rules check the rest of these.
      z.object({ type: z.literal("@spectator"), spectator: z.string().max(64), action: z.unknown() }),
      ...(game.realtime ? [z.looseObject({ type: z.literal("@ticks") })] : []),
      z.object({ type: z.enum(["@away", "@back", "@deadline"]) }),
    ]);
    this.#services = services;
    this.#sent = sent;
    this.#runner = new Match(game, config, firstSeed({ ...match, config }));
    this.#origin = new OriginCheck({ ...match, config });
  }

  get seq(): number {
    return this.#runner.seq;
  }

  async take(page: StoredEntry[]): Promise<void> {
    const runner = this.#runner;
    insist(page.length > 0, `its journal stops after entry ${runner.seq}`);
    for (const { actionId: _actionId, ...entry } of page) {
      const { seq, seat, version } = entry;
      insist(seq === runner.seq + 1 && seq <= this.#sent.entries, `entry ${seq} is out of place`);
      insist((entry.input.type === "@start") === (seq === 1), "it does not start in its first entry alone");
      insist(this.#origin.accepts(entry), `entry ${seq} does not go on from the match's own seed`);
      insist(version <= runner.game.version, `entry ${seq} is from newer rules`);
      insist(seat === null || seat < this.#services.limits.seatNumbers, `entry ${seq} is from no seat`);
      // Rules that this release no longer has cannot be run again. As after an upgrade, their events stand.
      if (version < runner.game.version) {
        insist(version > 0, `entry ${seq} is from rules that never were`);
        runner.restore(entry);
        continue;
      }
      const input = parse(
        isSystemInput(entry.input) ? this.#systemInput : runner.game.action,
        entry.input,
        `entry ${seq}`,
      );
      const order = runner.workFor(input, seat);
      const call = { game: runner.game, match: this.#sent.match.id, what: input };
      const prepared = order && (await carryOutJob(this.#services, call, order));
      const step = runner.decide(input, seat, entry.time, [], prepared, entry.drawn ?? []);
      insist(
        "entry" in step && firstDifference({ ...step.entry, input: entry.input }, entry) === null,
        `entry ${seq} is not what the rules give`,
      );
    }
  }

  /** The room as this host will keep it. The phase and the outcome are its own findings. */
  parcel(code: string): WholeRoom {
    const { room, match, chat, time } = this.#sent;
    const { limits } = this.#services;
    const marks = { guest: null, address: null };
    const runner = this.#runner;
    const outcome = runner.outcome();
    const isUnstarted = runner.seq === match.from?.seq && !outcome;
    insist(!this.#origin.isWaiting || isUnstarted, "it does not go on from where it says");
    for (const { seat } of room.seats) runner.view(seat);
    runner.view(null);
    return {
      room: {
        ...room,
        code,
        seats: room.seats.map((seat) => ({ ...seat, marks })),
        spectators: room.spectators
          ?.slice(-limits.closeSpectators)
          .map((spectator) => ({ ...spectator, marks })),
        // Only the current match comes along.
        tally: room.tally && {
          ...room.tally,
          matches: room.tally.matches.map((each) =>
            each.match === match.id ? each : { ...each, match: "" },
          ),
        },
      },
      match: {
        ...match,
        code,
        config: runner.config,
        phase: runner.seq === (match.from?.seq ?? 0) ? "lobby" : outcome ? "finished" : "playing",
        outcome: outcome && { ...outcome, ranked: false },
        finishedAt: outcome && (match.finishedAt ?? match.startedAt ?? match.createdAt),
        moved: true,
      },
      chat: chat.slice(-limits.chatLinesKept),
      time,
    };
  }
}
