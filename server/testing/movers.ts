import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { Api } from "../../client/net/api.ts";
import { LiveSession } from "../../client/net/session.ts";
import { verifyReplay } from "../../shared/core/verify.ts";
import { evolveBoard } from "../../shared/games/mines/board.ts";
import { mines } from "../../shared/games/mines/game.ts";
import { flag, open } from "./fixtures.ts";
import { HttpRoom } from "./http.ts";

const SIDE = 16;
/** Its one mine is in the corner, so a match ends when the test says. */
const BOARD = ["*".padEnd(SIDE, "."), ...Array(SIDE - 1).fill(".".repeat(SIDE))].join("\n");

/** A match whose players, on the browser's own session, set and lift flags until they are told to finish. */
export class Movers {
  /** Each acknowledged move: its `seq`, its action, its seat, and when it was sent and answered. */
  moves = [];
  /** The messages that the players were shown while they could not play. */
  told = new Set();
  #ended = new AbortController();

  static async start(scratch, url, { makeAt = url, pauseMs = 50, ...options } = {}) {
    const room = await HttpRoom.make(makeAt, {
      config: { board: BOARD, lives: 1 },
      names: ["Ada", "Ben"],
      ...options,
    });
    await room.act(0, flag(0, 0));
    room.url = url;
    const movers = new Movers(room, pauseMs);
    scratch.defer(() => movers.#stop());
    await expect.poll(() => movers.moves.length, { timeout: 60_000 }).toBeGreaterThan(0);
    return movers;
  }

  constructor(room, pauseMs) {
    this.room = room;
    this.sessions = room.tokens.map(
      (token) => new LiveSession({ api: new Api(room.url), code: room.code, token, evolveView: evolveBoard }),
    );
    this.moving = this.sessions.map(async (session, seat) => {
      session.status.subscribe(({ why }) => why && this.told.add(why.message));
      for (let n = 0; !this.#ended.signal.aborted; n++) {
        const action = flag(Math.floor(n / 2) % SIDE, seat + 1, n % 2 === 0);
        const sent = performance.now();
        const seq = await session.act(action);
        this.moves.push({ seq, action, seat, sent, answered: performance.now() });
        await sleep(pauseMs);
      }
    });
  }

  /** When each player had had a move acknowledged that they sent after `since`; `Infinity` until then. */
  movedAgainAt(since) {
    const first = (seat) =>
      this.moves.find((move) => move.seat === seat && move.sent > since)?.answered ?? Infinity;
    return Math.max(...this.sessions.map((_, seat) => first(seat)));
  }

  /** Ends the match. Its journal must hold every acknowledged move once, at its `seq`, and no other. */
  async finishAndCheck() {
    this.#ended.abort();
    await Promise.all(this.moving);
    expect(await this.sessions[0].act(open(0, SIDE - 1))).toEqual(expect.any(Number));
    const replay = (await this.room.get(null, "/replay")).body;
    const journal = replay.entries.filter(({ input }) => input.type === "flag").slice(1);
    expect(journal.map(({ seq, seat, input }) => ({ seq, seat, action: input }))).toEqual(
      this.moves.map(({ seq, seat, action }) => ({ seq, seat, action })).sort((a, b) => a.seq - b.seq),
    );
    expect(verifyReplay(mines, replay)).toEqual({ status: "verified" });
    this.#stop();
  }

  #stop() {
    this.#ended.abort();
    for (const session of this.sessions) session.stop();
  }
}

/** Waits until every player has moved since then, and gives the milliseconds that the last one took. */
export async function allMoveAgain(matches, since = performance.now()) {
  const last = () => Math.max(...matches.map((match) => match.movedAgainAt(since)));
  await expect.poll(last, { timeout: 60_000, interval: 100 }).toBeLessThan(Infinity);
  return Math.round(last() - since);
}
