import { pino } from "pino";
import { LIMITS } from "../../../shared/core/limits.ts";
import type { RoomFacts } from "../../../shared/core/protocol.ts";
import { GroupCommit } from "../../../server/rooms/group-commit.ts";
import { LiveRoom } from "../../../server/rooms/live-room.ts";
import { LoadedMatch } from "../../../server/rooms/loaded-match.ts";
import type { Services } from "../../../server/rooms/services.ts";
import { TickLoad } from "../../../server/rooms/tick-load.ts";
import { Watchdog } from "../../../server/rooms/watchdog.ts";
import type { WorkerPool } from "../../../server/base/worker-pool.ts";
import type { Store } from "../../../server/store/store.ts";
import { ledger } from "./ledger.ts";
import type { Scheduler } from "./scheduler.ts";

const log = pino({ level: "silent" });
const never = (): Promise<never> => new Promise(() => {});

/** What Colyseus does for a room: it shows the facts to each socket, and closes them all with the room. */
export interface Carried {
  live: LiveRoom;
  facts: RoomFacts | null;
  sockets: Set<{ show(facts: RoomFacts): void; hangUp(): void }>;
  isClosed: boolean;
}

export interface Weather {
  /** The chance that a call to the store fails: half before it takes effect, half after. */
  storeFailure: number;
  count(fault: string): void;
}

/** A server's process: real rooms on a real store, whose every wait the scheduler ends. */
export class SimulatedProcess {
  readonly services: Services;
  /** Those whose reservations it has not answered yet. */
  readonly connecting = new Set<{ cut(): void }>();
  isDead = false;
  readonly #scheduler: Scheduler;
  readonly #weather: Weather;
  readonly #rooms = new Map<string, Promise<Carried>>();
  readonly #carried = new Set<Carried>();

  constructor(scheduler: Scheduler, real: Store, weather: Weather) {
    this.#scheduler = scheduler;
    this.#weather = weather;
    const calls: Partial<Store> = {
      claimRoom: (code) => this.#call("claim", () => real.claimRoom(code)),
      readEntries: (...args) => this.#call("read", () => real.readEntries(...args)),
      lastSeq: (match) => this.#call("read", () => real.lastSeq(match)),
      readCheckpoint: (match) => this.#call("read", () => real.readCheckpoint(match)),
      putCheckpoint: (...args) => this.#call("checkpoint", () => real.putCheckpoint(...args)),
      commit: (writes) => this.#call("commit", () => real.commit(writes)),
    };
    const store = calls as Store;
    const workers: Pick<WorkerPool, "runFor"> = {
      runFor: (game, _url, work, argument) => this.#later("a job ends").then(() => work(game, argument)),
    };
    const clock: Services["clock"] = {
      now: () => scheduler.now,
      wall: () => scheduler.now,
      worked: () => 0,
      after: (ms, run) => scheduler.after(ms, () => this.isDead || run()),
    };
    this.services = {
      games: [ledger],
      store,
      log,
      commits: new GroupCommit(store, log, { gapMs: 0 }),
      workers: workers as WorkerPool,
      watchdog: new Watchdog(log),
      tickLoad: new TickLoad(clock),
      // Few enough that a client which sends its outbox again can meet the limit.
      limits: { ...LIMITS, actionBurst: 6, checkpointEntries: 2 },
      entropy: (bytes) => Buffer.from(Array.from({ length: bytes }, () => scheduler.random.below(256))),
      clock,
    };
  }

  find(code: string): Promise<Carried> {
    const known = this.#rooms.get(code);
    if (known) return known;
    const forget = (): void => {
      if (this.#rooms.get(code) === loading) this.#rooms.delete(code);
    };
    const loading = this.#load(code, forget);
    this.#rooms.set(code, loading);
    loading.catch(forget);
    return loading;
  }

  /** Nothing of it runs again. A commit that it has sent may still take effect, even after the next has begun. */
  crash(): void {
    this.isDead = true;
    for (const link of this.connecting) link.cut();
    for (const { sockets } of this.#carried) for (const socket of sockets) socket.hangUp();
  }

  async #load(code: string, forget: () => void): Promise<Carried> {
    const claimed = await this.services.store.claimRoom(code);
    if (!claimed) throw new Error(`The room ${code} is not in the store.`);
    const match = await LoadedMatch.load(this.services, claimed.match);
    const carried = { facts: null, sockets: new Set(), isClosed: false } as Carried;
    carried.live = new LiveRoom(this.services, claimed, match, {
      show(facts) {
        carried.facts = facts;
        for (const socket of carried.sockets) socket.show(facts);
      },
      flush() {},
      closed() {
        forget();
        carried.isClosed = true;
        for (const socket of carried.sockets) socket.hangUp();
      },
    });
    this.#carried.add(carried);
    return carried;
  }

  async #call<T>(name: string, call: () => Promise<T>): Promise<T> {
    const { random } = this.#scheduler;
    await this.#scheduler.sometime(`a ${name} reaches the store`);
    if (this.isDead && (name !== "commit" || random.chance(0.5))) return never();
    const fails = random.chance(this.#weather.storeFailure);
    const takesEffect = !fails || random.chance(0.5);
    // A real failure of the SQL is no part of the schedule, and must not pass for one.
    const result = takesEffect
      ? await this.#scheduler.atOnce(call()).catch((error: unknown) => this.#broke(error))
      : undefined;
    if (name === "checkpoint" && takesEffect) this.#weather.count("checkpoints");
    if (name === "commit" && this.isDead) this.#weather.count("commits that outlived their process");
    if (name === "commit" && (result as string[] | undefined)?.length) this.#weather.count("fenced commits");
    await this.#later(
      `a ${name} ${fails ? "fails" : "returns"}${fails && takesEffect ? ", though done" : ""}`,
    );
    if (!fails) return result as T;
    if (name === "commit")
      this.#weather.count(takesEffect ? "failed commits that did commit" : "failed commits");
    throw new Error("the disk failed");
  }

  #broke(error: unknown): Promise<never> {
    this.#scheduler.put(this.#scheduler.lane("the SQL fails"), () => {
      throw error;
    });
    return never();
  }

  async #later(name: string): Promise<void> {
    await this.#scheduler.sometime(name);
    if (this.isDead) await never();
  }
}
