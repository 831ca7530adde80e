import { pino } from "pino";
import { test as base } from "vitest";
import { dice } from "../../shared/core/testing/dice.ts";
import { createParea } from "../app/create-parea.ts";
import { loadGames, SHIPPED_GAMES } from "../app/games.ts";
import { CLIENT_FOLDER } from "../base/package-files.ts";
import { builtPage } from "../http/pages.ts";
import { SqlStore } from "../store/sql-store.ts";
import { openSqliteBackEnd } from "../store/sqlite-back-end.ts";
import { HttpRoom } from "./http.ts";
import { freePort } from "./ports.ts";
import { withQueries } from "./queries.ts";
import { Scratch } from "./scratch.ts";
import { Socket } from "./socket.ts";
import { TestClock } from "./test-clock.ts";

/** As rules, so that their slow work starts no thread. A test of that gives `SHIPPED_GAMES`. */
export const GAMES = (await loadGames([...SHIPPED_GAMES, dice], { packs: [] })).map(({ game }) => game);

/** Those of `parea serve`. */
export const FEATURES = ["accounts", "commons", "lan", "transfer"];

/** The whole server in this process, on real sockets and real SQLite, with a clock that the test winds. */
export class TestHost {
  clock = new TestClock();
  logs = [];
  /** Stands between the rooms and the store's `commit`. */
  onCommit = (commit) => commit();
  #server;
  #port;

  constructor(scratch, options = {}) {
    this.scratch = scratch;
    this.options = options;
    this.data = options.data ?? scratch.folder();
    scratch.defer(() => this.stop());
  }

  async start() {
    // On this thread, since to start one for it would take longer than most tests do.
    const store = (this.store = withQueries(new SqlStore(await openSqliteBackEnd(this.data))));
    const commit = store.commit.bind(store);
    store.commit = (writes) => this.onCommit(() => commit(writes), writes);
    const log = pino({ level: "warn" }, { write: (line) => this.logs.push(JSON.parse(line).msg) });
    const { features = [], project = null, entropy, clock = this.clock, ...given } = this.options;
    // A test and all its players come from one address.
    const limits = { addressSharePercent: 100, ...this.options.limits };
    const isNamed = (feature) => typeof feature === "string";
    const options = {
      games: GAMES,
      data: this.data,
      log,
      features: features.filter(isNamed),
      ...given,
      limits,
    };
    const parts = { store, clock, entropy, project, page: builtPage(CLIENT_FOLDER) };
    this.#server = this.parea = await createParea(options, {
      ...parts,
      features: features.filter((each) => !isNamed(each)),
      onNews: (news) => news,
    });
    this.routes = this.#server.routes;
    this.#port ??= await freePort();
    this.url = await this.#server.listen(this.#port, "127.0.0.1");
    return this;
  }

  async stop() {
    const server = this.#server;
    this.#server = undefined;
    await server?.close();
  }

  async restart() {
    await this.stop();
    await this.start();
  }

  room(options) {
    return HttpRoom.make(this.url, options);
  }

  connect(room, seat) {
    return Socket.open(this.scratch, room, seat);
  }
}

export const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Vitest reads a fixture's needs from this pattern.
  async scratch({}, use) {
    const scratch = new Scratch();
    await use(scratch);
    await scratch.clear();
  },
  async host({ scratch }, use) {
    await use(await new TestHost(scratch).start());
  },
});

/** A board with no zeros, so that each open uncovers one cell. Mines are at (1, 1) and (4, 1). */
export const BOARD = "......\n.*..*.\n......";
export const open = (x, y) => ({ type: "open", x, y });
export const flag = (x, y, on = true) => ({ type: "flag", x, y, on });
export const refused = (status, code) => ({ status, body: { error: { code } } });
/** The options of a request from one browser. */
export const guest = (id) => ({ headers: { "Parea-Guest": id } });
