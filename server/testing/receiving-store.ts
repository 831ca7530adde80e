import { randomBytes } from "node:crypto";
import { pino } from "pino";
import { LIMITS } from "../../shared/core/limits.ts";
import { adopt } from "../features/transfer/adoption.ts";
import { readLink } from "../features/transfer/link.ts";
import { WorkerPool } from "../base/worker-pool.ts";
import { Watchdog } from "../rooms/watchdog.ts";
import { SqlStore } from "../store/sql-store.ts";
import { openSqliteBackEnd } from "../store/sqlite-back-end.ts";
import { workerFile } from "../base/threads.ts";
import { GAMES } from "./fixtures.ts";
import { withQueries } from "./queries.ts";

/** The receiving half of a host, with no server: a process has one server at a time, and that is the sender. */
export class ReceivingStore {
  url = "http://192.0.2.7:2567/";

  static async open(scratch, { data = scratch.folder(), store, games, limits } = {}) {
    const receiver = new ReceivingStore();
    receiver.data = data;
    receiver.store = store ?? withQueries(new SqlStore(await openSqliteBackEnd(data)));
    const workers = new WorkerPool(workerFile("../app/worker", import.meta.url), { games: new Map() });
    receiver.services = {
      store: receiver.store,
      games: games ?? GAMES,
      limits: { ...LIMITS, ...limits },
      entropy: randomBytes,
      workers,
      watchdog: new Watchdog(pino({ level: "silent" })),
    };
    scratch.defer(() => Promise.allSettled([workers.close(), store ?? receiver.store.close()]));
    return receiver;
  }

  adopt(link) {
    this.stop = new AbortController();
    const { services, stop, url } = this;
    return adopt(
      {
        services,
        transfers: this.store.transfers,
        addresses: () => [url],
        signal: stop.signal,
        progress() {},
      },
      readLink(link),
    );
  }

  async holds(code) {
    const room = await this.store.readRoom(code);
    return room !== null && room.move === undefined;
  }
}
