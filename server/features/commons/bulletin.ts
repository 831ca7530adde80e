import { Refusal, type RefusalJson } from "../../../shared/core/refusal.ts";
import type { Clock } from "../../base/clock.ts";
import type { Cluster } from "../../cluster/cluster.ts";
import { commonStore, ownProcessId } from "../../transport/matchmaker.ts";

const HASH = "parea:commons";
/** The writer of a newer notice may only have joined the cluster unnoticed. */
const LITTER_AFTER_MS = 60_000;

/** What lasts for as long as any scene is open. `began` is by this process's monotonic clock. */
export interface Day {
  seed: string;
  began: number;
}

/** Its times are the wall clock's. */
interface Notice {
  seed: string;
  beganAt: number;
  postedAt: number;
  full: { scene: string; why: RefusalJson; status: number }[];
}

/** What each process that has scenes tells the others: the day that it keeps, and which of its scenes are full. */
export class Bulletin {
  readonly #clock: Clock;
  readonly #cluster: Cluster;
  readonly #full = new Map<string, Refusal>();
  #day: Day | null = null;

  constructor(clock: Clock, cluster: Cluster) {
    this.#clock = clock;
    this.#cluster = cluster;
  }

  get day(): Day | null {
    return this.#day;
  }

  /** `null` when the last scene here has closed. */
  set day(day: Day | null) {
    this.#day = day;
    this.#post();
  }

  noteSpace(scene: string, whyFull: Refusal | null): void {
    if (whyFull) this.#full.set(scene, whyFull);
    else if (!this.#full.delete(scene)) return;
    this.#post();
  }

  /** This process's day, or else another's. */
  async findDay(): Promise<Day | null> {
    if (this.#day) return this.#day;
    const [notice] = await this.#read();
    return notice ? { seed: notice.seed, began: notice.beganAt - this.#wallAhead() } : null;
  }

  /** Refuses if the scene is full, in whichever process it is. */
  async requireSpace(scene: string): Promise<void> {
    const full = (await this.#read()).flatMap((notice) => notice.full).find((each) => each.scene === scene);
    if (full) throw new Refusal(full.why, full.status);
  }

  #wallAhead(): number {
    return this.#clock.wall() - this.#clock.now();
  }

  #post(): void {
    if (!this.#day) return remove(ownProcessId());
    const notice: Notice = {
      seed: this.#day.seed,
      beganAt: this.#day.began + this.#wallAhead(),
      postedAt: this.#clock.wall(),
      full: [...this.#full].map(([scene, why]) => ({ scene, why: why.toJSON(), status: why.status })),
    };
    void commonStore().hset(HASH, ownProcessId(), JSON.stringify(notice));
  }

  /** The notices of the processes that are alive. */
  async #read(): Promise<Notice[]> {
    const alive = await this.#cluster.processes();
    const notices: Notice[] = [];
    for (const [writer, json] of Object.entries(await commonStore().hgetall(HASH))) {
      const notice = JSON.parse(json) as Notice;
      if (alive.includes(writer)) notices.push(notice);
      else if (this.#clock.wall() - notice.postedAt > LITTER_AFTER_MS) remove(writer);
    }
    return notices;
  }
}

function remove(writer: string): void {
  Promise.resolve(commonStore().hdel(HASH, writer)).catch(() => {});
}
