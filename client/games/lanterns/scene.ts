import { signal } from "@preact/signals";
import { distance } from "../../../shared/index.ts";
import { EARSHOT } from "../../../shared/games/lanterns/numbers.ts";
import type { NightView } from "../../../shared/games/lanterns/sight.ts";
import type { LanternsEvent } from "../../../shared/games/lanterns/state.ts";
import {
  GameScene,
  GLOW_DEPTH,
  GROUND_DEPTH,
  type Point,
  prefersStillness,
  type SceneSetup,
} from "../../engine/index.ts";
import { Brush } from "./brush.ts";
import type { Frame } from "./frame.ts";
import { Hearth } from "./hearth.ts";
import { type Moment, momentsBetween } from "./moments.ts";
import { Outlook } from "./outlook.ts";
import { Ripples } from "./ripples.ts";
import type { LanternsProps } from "./room.ts";
import { colourOf } from "./sides.ts";
import { NightSounds, SOUNDS } from "./sounds.ts";
import { Swarm } from "./swarm.ts";
import { LOOKS, Walker } from "./walker.ts";
import { Wisp } from "./wisp.ts";

const FLOATS_MS = 1400;

/** A number that rises from a point. */
export interface Floater extends Point {
  key: number;
  text: string;
  colour: string;
}

export class NightScene extends GameScene<NightView, LanternsEvent> {
  readonly setup: SceneSetup;
  readonly floaters = signal<readonly Floater[]>([]);
  /** In the order of the view's entrants. */
  walkers: Walker[] = [];
  /** What the last frame was drawn from. */
  shown: NightView | null = null;
  readonly #outlook = new Outlook(this);
  readonly #sounds = new NightSounds(this);
  readonly #swarm = new Swarm();
  readonly #ripples = new Ripples();
  readonly #isStill = prefersStillness();
  readonly #listeners = new Set<(moment: Moment) => void>();
  #brushes!: Pick<Frame, "ground" | "glow">;
  #hearths: Hearth[] = [];
  #wisps: Wisp[] = [];
  #drawnAt = 0;
  #floated = 0;

  constructor(room: LanternsProps) {
    super(room);
    const { arena, plan } = room.session.view;
    this.setup = {
      scene: arena,
      plan,
      animatedSprites: [...LOOKS, "lantern", "hearth", "will-o-wisp"],
      particles: ["lantern-spill", "lantern-bank", "lantern-dash"],
      sounds: SOUNDS,
    };
  }

  override create(): void {
    this.#brushes = { ground: new Brush(this, GROUND_DEPTH), glow: new Brush(this, GLOW_DEPTH - 1) };
    this.on("changed", ({ scene }) => scene.depthSorted.add(1));
    // Nothing has happened between a view and the one that a reconnection or a seek puts in its place.
    this.events.once("shutdown", this.session.listen({ snapshot: () => (this.shown = null) }));
    super.create();
  }

  /** Returns the function that stops listening. */
  onMoment(listener: (moment: Moment) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  arrange(view: NightView): void {
    if (this.walkers.length === 0) this.#bringOn(view);
    const [before, now] = [this.shown, performance.now()];
    const passedMs = before ? now - this.#drawnAt : Infinity;
    const frame: Frame = { view, now, passedMs, isStill: this.#isStill, ...this.#brushes, lamps: [] };
    [this.shown, this.#drawnAt] = [view, now];

    frame.ground.clear();
    frame.glow.clear();
    for (const part of [...this.#hearths, ...this.walkers, ...this.#wisps, this.#ripples, this.#outlook])
      part.draw(frame);
    this.#swarm.draw(frame, this.walkers);
    this.lamps = frame.lamps;
    this.#sounds.follow(before, view, this.session.countdown, now);
    for (const moment of before ? momentsBetween(before, view) : []) this.#mark(moment, view);
  }

  perform(event: LanternsEvent, tick: number): void {
    const { view } = this.session;
    const entrant = view.entrants.find(({ seat }) => seat === event.seat);
    // The own dash was shown when it was predicted.
    if (event.type === "dashed" && view.me && event.seat === view.viewer) return;
    this.#sounds.event(event, view);
    if (!entrant) return this.#ripples.add(event, EARSHOT.blur / 2, event.type === "dashed" ? "fog" : "gold");
    const above = { x: event.x, y: event.y - 8 };
    switch (event.type) {
      case "dashed":
        return this.burst("lantern-dash", event, tick);
      case "spilled":
        this.#float(event, `-${event.count}`, "pink");
        return this.burst("lantern-spill", above, tick);
      case "banked":
        this.#hearths.find(({ at }) => distance(at, event) < 2)?.flare();
        this.#float(event, `+${event.points}`, colourOf(entrant));
        return this.burst("lantern-bank", above, tick);
    }
  }

  #bringOn({ entrants, spirits }: NightView): void {
    this.#hearths = entrants.map((entrant) => new Hearth(this, entrant));
    this.walkers = entrants.map((entrant, i) => new Walker(this, entrant, i));
    this.#wisps = spirits.map((_, i) => new Wisp(this, i));
  }

  #mark(moment: Moment, view: NightView): void {
    this.#sounds.moment(moment, view);
    if (moment === "hit") this.#outlook.shake();
    if (moment === "dashed" && view.me) this.burst("lantern-dash", view.me, view.ticksLeft);
    for (const listener of this.#listeners) listener(moment);
  }

  #float({ x, y }: Point, text: string, colour: string): void {
    const floater = { key: this.#floated++, x, y: y - 34, text, colour };
    this.floaters.value = [...this.floaters.peek(), floater];
    setTimeout(
      () => (this.floaters.value = this.floaters.peek().filter((each) => each !== floater)),
      FLOATS_MS,
    );
  }
}
