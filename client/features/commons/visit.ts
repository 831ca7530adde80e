import { Ground } from "../../../shared/scenes/ground.ts";
import type { Point } from "../../../shared/scenes/shapes.ts";
import {
  type CommonsMessages,
  type CommonsState,
  packedPush,
  PATCH_MS,
  PUSHES,
  unpackedPush,
  type Walker,
  type WalkerMessages,
} from "../../../shared/features/commons/protocol.ts";
import type { FetchedScene } from "../../engine/scenes/content.ts";
import type { Link } from "../../net/link.ts";
import { Motion } from "../../net/motion/motion.ts";
import { SYSTEM_TIMERS } from "../../net/timers.ts";

export interface SceneLink {
  link: Link<CommonsMessages, WalkerMessages>;
  state: CommonsState;
  /** The local player's key among the walkers. */
  id: string;
}

/** By the walkers' keys. */
type Places = Record<string, Point>;

/** Nobody races here, so inputs can leave early enough for a device that is busy drawing. */
const MARGIN_MS = 100;

/** One connection to one scene: the local player predicted and corrected, and the others interpolated. */
export class Visit {
  readonly state: CommonsState;
  readonly id: string;
  readonly me: Walker;
  readonly motion: Motion<Places, Point>;
  content!: FetchedScene;
  ground!: Ground;
  /** Gives the push for each tick. */
  steer: (at: Point) => Point = () => ({ x: 0, y: 0 });
  #places: Places = {};
  #wasPushing = false;

  constructor({ link, state, id }: SceneLink, me: Walker, content: FetchedScene) {
    this.state = state;
    this.id = id;
    this.me = me;
    this.change(content);
    this.motion = new Motion<Places, Point>({
      form: PUSHES,
      timers: SYSTEM_TIMERS,
      delayMs: PATCH_MS * 1.8,
      marginMs: MARGIN_MS,
      steer: (at) => packedPush(this.steer(at ?? me)),
      predictor: {
        figure: (places) => places[id],
        move: (at, push) => void Object.assign(at, this.ground.walk(at, unpackedPush(push))),
      },
      send: (type, body) => link.send(type, body as WalkerMessages[typeof type]),
    });
    this.takeState();
    this.frame(false);
  }

  get time(): number {
    return this.state.epoch + this.motion.clock.serverTime(SYSTEM_TIMERS.now());
  }

  /** Where the local player is, by their own inputs. */
  get at(): Point {
    const { x, y } = this.motion.figure ?? this.me;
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

  /** Call it after each patch. */
  takeState(): void {
    const places = Array.from(this.state.walkers.entries(), ([id, { x, y }]) => [id, { x, y }]);
    this.motion.take(this.state.tick, Object.fromEntries(places) as Places);
  }

  /** Call it once a frame, before `placeOf`. */
  frame(isPushing: boolean): void {
    if (isPushing && !this.#wasPushing) this.motion.hurry();
    this.#wasPushing = isPushing;
    this.#places = this.motion.picture() ?? {};
  }

  /** Where to draw somebody. One who has only just come is not yet in the picture of the past. */
  placeOf(id: string): Point {
    return this.#places[id] ?? this.state.walkers.get(id) ?? this.me;
  }

  end(): void {
    this.motion.stop();
  }
}
