import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import type { Api } from "../../client/net/api.ts";
import { LiveSession } from "../../client/net/session.ts";
import type { Entry } from "../../shared/core/match.ts";
import type { MatchReport } from "../../shared/core/protocol.ts";
import type { Game } from "../../shared/core/game.ts";
import { mines } from "../../shared/games/mines/game.ts";
import { times, until } from "./waiting.ts";

const SIDE = 24;
const SEATS = ["Ada", "Ben", "Cy", "Di"];
/** One mine in the corner, so that one open ends the match and gives its replay. */
const CONFIG = {
  board: times(SIDE, (y) => (y === 0 ? "*" : "").padEnd(SIDE, ".")).join("\n"),
  lives: 1,
};
/** Like a person, a player stops making moves when several have no answer. */
const MOST_UNANSWERED = 8;
const game: Game = mines;

interface Table {
  code: string;
  sessions: LiveSession[];
  sent: number;
  acknowledged: Map<number, unknown>;
}

/** Rooms of four real client sessions, who set and lift flags on a schedule and remember what they were told. */
export class Crowd implements Disposable {
  readonly tables: Table[] = [];
  acknowledged = 0;
  /** Is told the milliseconds from each move to its acknowledgement, and when it was made. */
  onAnswer: (ms: number, sentAt: number) => void = () => {};
  readonly #unanswered = new Map<LiveSession, number>();
  readonly #refusals: string[] = [];
  #beat: NodeJS.Timeout | undefined;

  /** Rooms are made through `api`, and played through `link`. */
  static async gather(api: Api, rooms: number, link = api): Promise<Crowd> {
    const crowd = new Crowd();
    for (let room = 0; room < rooms; room++) {
      const { code } = await api.post<{ code: string }>("matches", { game: "mines", config: CONFIG });
      const tokens: string[] = [];
      for (const name of SEATS)
        tokens.push((await api.post<{ token: string }>(`matches/${code}/seats`, { name })).token);
      await api.post(`matches/${code}/start`, {}, tokens[0]);
      const sessions = tokens.map(
        (token) =>
          new LiveSession({
            api: link,
            code,
            token,
            evolveView: (view, event) => game.evolveView(view, event),
          }),
      );
      crowd.tables.push({ code, sessions, sent: 0, acknowledged: new Map() });
    }
    await crowd.online();
    return crowd;
  }

  get sessions(): LiveSession[] {
    return this.tables.flatMap((table) => table.sessions);
  }

  get unanswered(): number {
    return [...this.#unanswered.values()].reduce((sum, count) => sum + count, 0);
  }

  online(): Promise<number> {
    const { sessions } = this;
    return until("every player to be online", () => sessions.every(({ isOnline }) => isOnline), {
      seconds: 120,
    });
  }

  /** Waits for so many more acknowledgements. */
  progress(moves: number): Promise<number> {
    const goal = this.acknowledged + moves;
    return until(`${moves} more moves`, () => this.acknowledged >= goal);
  }

  play(movesPerSecond: number): void {
    const began = performance.now();
    let turn = 0;
    this.#beat = setInterval(() => {
      for (; turn < ((performance.now() - began) * movesPerSecond) / 1000; turn++) {
        const table = this.tables[turn % this.tables.length];
        const session = table?.sessions[Math.floor(turn / this.tables.length) % SEATS.length];
        if (table && session) void this.#move(table, session);
      }
    }, 1000 / movesPerSecond);
  }

  /** Ends every match, and holds its replay and the server's view against what the players were told. */
  async audit(api: Api): Promise<string> {
    clearInterval(this.#beat);
    await this.online();
    await until("every move to be answered", () => this.unanswered === 0);
    assert.deepEqual(this.#refusals, [], "Moves were refused.");
    for (const { code, sessions, sent, acknowledged } of this.tables) {
      await sessions[0]?.act({ type: "open", x: 0, y: 0 });
      const { entries } = await api.get<{ entries: Entry[] }>(`matches/${code}/replay`);
      const flags = entries.filter(({ input }) => input.type === "flag");
      assert.equal(flags.length, sent, "Moves were lost or doubled.");
      assert.deepEqual(new Map(flags.map(({ seq, input }) => [seq, input])), acknowledged);
      const { view } = await api.get<MatchReport>(`matches/${code}`);
      await until("every view to be the server's", () =>
        sessions.every((session) => isDeepStrictEqual(session.view, view)),
      );
    }
    return `${this.acknowledged} moves acknowledged, none lost or doubled, and ${this.sessions.length} views equal to the server's.`;
  }

  [Symbol.dispose](): void {
    clearInterval(this.#beat);
    for (const session of this.sessions) session.stop();
  }

  async #move(table: Table, session: LiveSession): Promise<void> {
    const waiting = this.#unanswered.get(session) ?? 0;
    if (waiting >= MOST_UNANSWERED) return;
    const cells = SIDE * SIDE - 1;
    const [cell, on] = [1 + (table.sent % cells), Math.floor(table.sent / cells) % 2 === 0];
    const action = { type: "flag", x: cell % SIDE, y: Math.floor(cell / SIDE), on };
    table.sent++;
    this.#unanswered.set(session, waiting + 1);
    const sentAt = performance.now();
    const answer = await session.act(action);
    this.#unanswered.set(session, (this.#unanswered.get(session) ?? 1) - 1);
    if (typeof answer !== "number") return void this.#refusals.push(answer.message);
    this.onAnswer(performance.now() - sentAt, sentAt);
    table.acknowledged.set(answer, action);
    this.acknowledged++;
  }
}
