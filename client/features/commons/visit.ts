import { Predict, type Room } from "@colyseus/sdk";
import { Ground } from "../../../shared/scenes/ground.ts";
import { Pace } from "../../../shared/scenes/pace.ts";
import type { Point } from "../../../shared/scenes/shapes.ts";
import {
  packedPush,
  PATCH_MS,
  Push,
  unpackedPush,
  type Walker,
  type CommonsState,
} from "../../../shared/features/commons/protocol.ts";
import type { FetchedScene } from "../../engine/scenes/content.ts";

export type CommonsLink = Room<unknown, CommonsState>;

/** Others are shown this far in the past, so that there is a patch on either side to go between. */
const INTERPOLATION_MS = PATCH_MS * 1.8;
/** Someone who stands still sends an input now and then. Its answer sets the clock, and brings any correction. */
const RESTING_INPUT_MS = 250;
/** A correction fades by this share each frame, unless it is a leap. */
const EASING = 0.85;
const LEAP = 48;
/** How far two clocks may drift apart from one patch to the next. */
const DRIFT_MS = 0.05;

/** One connection to one scene: the local player predicted and corrected, and the others interpolated. */
export class Visit {
  readonly room: CommonsLink;
  readonly me: Walker;
  content!: FetchedScene;
  ground!: Ground;
  readonly #predict;
  readonly #input;
  readonly #own;
  readonly #pace = new Pace();
  #correction: Point = { x: 0, y: 0 };
  #sentAt = -Infinity;
  #wasPushing = false;
  #clockAhead = -Infinity;
  #quickestTrip: number | undefined;

  constructor(room: CommonsLink, me: Walker, content: FetchedScene) {
    this.room = room;
    this.me = me;
    this.change(content);
    this.#readClock();
    room.onStateChange(() => this.#readClock());
    this.#predict = Predict.get(room, { mode: "lerp", delay: INTERPOLATION_MS });
    this.#predict.attachAll("walkers", { x: "lerp", y: "lerp" });
    this.#input = room.input({ type: Push, mode: "reliable" });
    this.#own = this.#predict.reconciler(me, {
      input: this.#input,
      fields: ["x", "y"],
      step: (_context, at, push) => void Object.assign(at, this.ground.walk(at, unpackedPush(push))),
    });
  }

  get time(): number {
    return this.room.state.epoch + performance.now() + this.#clockAhead + (this.#quickestTrip ?? 0) / 2;
  }

  /** Where the local player is, by their own inputs. */
  get at(): Point {
    const { x, y } = this.#own.state;
    return { x, y };
  }

  /** Whether the server has had every step. */
  get isSettled(): boolean {
    return this.at.x === this.me.x && this.at.y === this.me.y;
  }

  change(content: FetchedScene): void {
    this.content = content;
    this.ground = new Ground(content.scene, content.assets);
  }

  /** Where to draw somebody. The local player is at their newest step, so that a key moves them in its own frame. */
  placeOf(walker: Walker): Point {
    if (walker === this.me) return { x: this.at.x + this.#correction.x, y: this.at.y + this.#correction.y };
    return { x: this.#predict.value(walker, "x"), y: this.#predict.value(walker, "y") };
  }

  /** Call once a frame. `steer` gives the push for each update that is due. */
  frame(now: number, isPushing: boolean, steer: (at: Point) => Point): void {
    const before = this.placeOf(this.me);
    this.#predict.tick(now);
    const [x, y] = [before.x - this.at.x, before.y - this.at.y];
    const size = Math.hypot(x, y);
    this.#correction = size > LEAP || size < 0.05 ? { x: 0, y: 0 } : { x: x * EASING, y: y * EASING };

    const updates = this.#pace.updatesAt(now, isPushing && !this.#wasPushing);
    this.#wasPushing = isPushing;
    for (let i = 0; i < updates; i++) {
      // With more unanswered inputs than can be replayed, the player waits for the link.
      if (!this.room.connection.isOpen || this.#input.pendingCount >= this.#input.replayBufferSize - 1)
        return;
      const push = packedPush(steer(this.at));
      if (push.x === 0 && push.y === 0 && now - this.#sentAt < RESTING_INPUT_MS) continue;
      this.#sentAt = now;
      Object.assign(this.#input.data, push);
      this.#input.send();
    }
  }

  end(): void {
    this.#predict.dispose();
  }

  /**
   * A patch can only be late, so the least late one tells the time best. Colyseus averages them, and on a
   * busy device ends up a good part of a second behind.
   */
  #readClock(): void {
    const { clock } = this.room;
    this.#clockAhead = Math.max(this.#clockAhead - DRIFT_MS, clock.lastServerTime() - performance.now());
    if (clock.rtt() > 0) this.#quickestTrip = Math.min(this.#quickestTrip ?? Infinity, clock.rtt());
  }
}
