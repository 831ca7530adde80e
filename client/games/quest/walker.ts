import type { QuestAction } from "../../../shared/games/quest/actions.ts";
import { isOnMarket, siteHere } from "../../../shared/games/quest/party.ts";
import {
  beside,
  BLOCKED,
  type Direction,
  groundAt,
  isSame,
  type Square,
  waysFrom,
} from "../../../shared/games/quest/squares.ts";
import type { QuestSession } from "./director.ts";
import { STEP_MS } from "./map-scene.ts";

/** Walks the party a step at a time, until it arrives, meets something, or the guide wants something else. */
export class Walker {
  readonly #session: QuestSession;
  readonly #act: (action: QuestAction) => Promise<boolean>;
  #goal: Square | null = null;
  #isWalking = false;

  constructor(session: QuestSession, act: (action: QuestAction) => Promise<boolean>) {
    this.#session = session;
    this.#act = act;
  }

  step(direction: Direction): void {
    const { at, land } = this.#session.view;
    const to = beside(at, direction);
    if (groundAt(land.rows, to) !== BLOCKED) this.walkTo(to);
  }

  walkTo(square: Square): void {
    this.#goal = square;
    if (!this.#isWalking) void this.#walk();
  }

  stop(): void {
    this.#goal = null;
  }

  async #walk(): Promise<void> {
    this.#isWalking = true;
    for (let direction = this.#next(); direction; direction = this.#next()) {
      const pause = new Promise((resolve) => setTimeout(resolve, STEP_MS));
      if (!(await this.#act({ type: "move", direction }))) break;
      // Nobody should be walked past a market or a villager unawares.
      if (isOnMarket(this.#session.view) || siteHere(this.#session.view)) this.stop();
      await pause;
    }
    this.#isWalking = false;
  }

  #next(): Direction | null {
    const { at, land, stage, guide } = this.#session.view;
    const goal = this.#goal;
    if (!goal || stage !== "travel" || guide !== this.#session.seat) return null;
    return waysFrom(land.rows, at).find((way) => isSame(way, goal))?.first ?? null;
  }
}
