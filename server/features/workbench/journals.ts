// Going through a stored match with today's rules, away from its room.
import { isDeepStrictEqual } from "node:util";
import { bytesToHex } from "@noble/hashes/utils.js";
import { type Game, isSystemInput } from "../../../shared/core/game.ts";
import { firstDifference } from "../../../shared/core/json.ts";
import { type Entry, Match } from "../../../shared/core/match.ts";
import type { Attempt } from "../../../shared/core/rules-fault.ts";
import { firstSeed } from "../../../shared/core/origin.ts";
import { parse } from "../../../shared/core/parse.ts";
import { isCheckpoint } from "../../../shared/core/realtime/playback.ts";
import type { Running } from "../../../shared/core/realtime/realtime.ts";
import type { Inspected } from "../../../shared/features/workbench/protocol.ts";
import { messageOf } from "../../base/failure.ts";
import type { Watchdog } from "../../rooms/watchdog.ts";
import type { MatchRecord } from "../../store/store.ts";

export interface Run {
  match: Match;
  entries: Entry[];
  /** Where it had to stop. */
  stop: Inspected["stale"];
}

export class Journals {
  readonly #game: Game;
  readonly #record: MatchRecord;
  readonly #watchdog: Watchdog;
  readonly #seed: Uint8Array;
  /** The stored inputs as today's rules decide them. A journal only grows, so this goes on from where it was. */
  #whole: Run | undefined;

  constructor(game: Game, record: MatchRecord, watchdog: Watchdog) {
    this.#game = game;
    this.#record = record;
    this.#watchdog = watchdog;
    this.#seed = firstSeed(record);
  }

  /** Applies stored events, as a server that loads the match does. */
  fold(entries: Entry[]): Run {
    const checkpoint = this.#game.realtime ? entries.findLastIndex(isCheckpoint) : -1;
    return this.#run(entries.slice(Math.max(0, checkpoint)), (match, entry) => {
      const isFirst = entry === entries[checkpoint];
      match.guard("to load the match", () => (isFirst ? match.skipTo(entry) : match.restore(entry)));
      return entry;
    });
  }

  /** Lets the rules decide on each input anew. */
  playAgain(inputs: Attempt[], soFar?: Run): Run {
    const decide = (match: Match, { input, seat, time }: Attempt): Entry => {
      if (match.outcome()) throw new Error("The match is over before it.");
      const step = match.play(
        isSystemInput(input) ? input : parse(this.#game.action, input, "action"),
        seat,
        time,
      );
      if ("entry" in step) return step.entry;
      throw new Error(`The rules refuse it: ${step.message}`);
    };
    return this.#run(inputs, decide, soFar);
  }

  /** The first entry that does not load, or else the first that would come out otherwise. */
  firstStale(entries: Entry[]): Inspected["stale"] {
    const again = (this.#whole = this.#whole?.stop ? this.#whole : this.playAgain(entries, this.#whole));
    const changed = again.entries.find(
      ({ events }, i) => firstDifference(events, entries[i]?.events) !== null,
    );
    const place = firstDifference(changed?.events[0], entries[(changed?.seq ?? 0) - 1]?.events[0]);
    const why = this.#game.realtime
      ? `Its inputs now lead to another state, at "${place}".`
      : `Its input now gives other events: ${JSON.stringify(changed?.events)}`;
    return this.fold(entries).stop ?? (changed ? { seq: changed.seq, why } : again.stop);
  }

  /** `module` is the file in `src/` that exports the game. */
  asTest(inputs: Attempt[], module: string): string {
    const isWhole = this.#whole?.entries.length === inputs.length && !this.#whole.stop;
    const { match, stop } = this.playAgain(inputs, isWhole ? this.#whole : undefined);
    const lines = inputs
      .slice(0, stop?.seq)
      .map(({ time, seat, input }) => `      ${JSON.stringify([time, seat, input])},`);
    const [state, name] = [ownState(match), this.#game.realtime ? "table.state.game" : "table.state"];
    const json = JSON.stringify(state, null, 2);
    const actual = isDeepStrictEqual(JSON.parse(json), state) ? name : `JSON.parse(JSON.stringify(${name}))`;
    const check = stop
      ? `// The last input failed when this was copied. Say here what it should lead to.\n  assert.equal(table.entries.length, ${lines.length});`
      : `assert.deepEqual(${actual}, ${json.replaceAll("\n", "\n  ")});`;
    return `import assert from "node:assert/strict";
import { test } from "node:test";
import { Table } from "parea/testing";
import game from ${JSON.stringify(module)};

test("a match from the workbench, up to entry ${lines.length}", () => {
  const table = Table.after(game, {
    config: ${JSON.stringify(this.#record.config)},
    seed: "${bytesToHex(this.#seed)}",
    // Each is its game time, its seat and the input.
    inputs: [
${lines.join("\n")}
    ],
  });

  ${check}
});
`;
  }

  /** A step that throws may leave the state half changed, so the steps before it are made again. */
  #run<Step>(steps: Step[], take: (match: Match, step: Step) => Entry, soFar?: Run): Run {
    const { match = new Match(this.#game, this.#record.config, this.#seed), entries = [] } = soFar ?? {};
    match.guard = (what, rule) =>
      this.#watchdog.run({ game: this.#game, match: this.#record.id, what }, rule);
    try {
      for (const step of steps.slice(entries.length)) entries.push(take(match, step));
      return { match, entries, stop: null };
    } catch (error) {
      const stop = { seq: match.seq + 1, why: messageOf(error) };
      return { ...this.#run(steps.slice(0, entries.length), take), stop };
    }
  }
}

/** The state as the game's author knows it. */
export function ownState({ game, state }: Match): object {
  return game.realtime ? (state as Running).game : state;
}
