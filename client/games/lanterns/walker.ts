import { distance, type Seat } from "../../../shared/index.ts";
import { glowOf, sightOf } from "../../../shared/games/lanterns/numbers.ts";
import { isOver } from "../../../shared/games/lanterns/rules.ts";
import { asSeen, type SeenBearer } from "../../../shared/games/lanterns/sight.ts";
import type { Entrant } from "../../../shared/games/lanterns/state.ts";
import { Actor, clamp, type Colour, type LiveScene, type Point, type Rgb } from "../../engine/index.ts";
import { eased, type Frame } from "./frame.ts";
import { colourOf } from "./sides.ts";

export const LOOKS = ["walker", ..."bcdefgh".split("").map((letter) => `walker-${letter}`)];
export const lookOf = (seat: Seat): string => LOOKS[seat % LOOKS.length] as string;
const FEET = { x: 3, y: 18, w: 10, h: 6 };
const CANDLE: Rgb = [255, 212, 150];
/** What eyes that are used to the dark make out. */
const MOONLIGHT: Rgb = [84, 100, 165];
/** A frame can fall between two steps, which is no reason to stop the legs. */
const STRIDE_MS = 90;
const TRAIL_MS = 220;
const BLINK_MS = 130;
const MOST_IN_ORBIT = 12;
/** Those within this many pixels of each other are a crowd. */
export const CROWD = 36;

/** One player's figure, with its lantern and its light. */
export class Walker implements Point {
  x = 0;
  y = 0;
  /** From 0 to 1, as it comes into sight and goes out of it. */
  presence = 0;
  /** As it was last seen. */
  seen: SeenBearer = { x: 0, y: 0, carried: 0, state: "shut", isSafe: false };
  readonly body: Actor;
  readonly #lantern: Actor;
  readonly #colour: Colour;
  readonly #index: number;
  #turn: "" | "Up" | "Down" = "Down";
  #movedAt = -Infinity;
  #light = 0;
  #glare = 1;
  #trail: (Point & { at: number })[] = [];

  constructor(scene: LiveScene, entrant: Entrant, index: number) {
    this.body = new Actor(scene, lookOf(entrant.seat), this, { bound: FEET });
    // Its bound lies at its bearer's feet, so that it is sorted and lit with them.
    this.#lantern = new Actor(scene, "lantern", this, { bound: { x: 0, y: 8, w: 7, h: 6 } });
    this.#colour = colourOf(entrant);
    this.#index = index;
  }

  get flame(): Point {
    return { x: this.#lantern.x, y: this.#lantern.y - 4 };
  }

  get isBurning(): boolean {
    return this.presence > 0.5 && (this.seen.state === "open" || this.seen.state === "dashing");
  }

  draw(frame: Frame): void {
    const { view } = frame;
    const me = view.entrants[this.#index]?.seat === view.viewer ? view.me : null;
    const seen = me ? { ...asSeen(me), x: me.x, y: me.y, carried: me.carried } : view.bearers[this.#index];
    if (seen) this.#follow(seen, frame);
    this.presence = eased(this.presence, seen ? 1 : 0, frame, 70);
    this.#pose(frame);
    this.#drawTrail(frame);
    if (this.presence < 0.02) return;
    frame.ground.ring({ x: this.x, y: this.y + 2 }, 8, this.#colour, this.presence, 0.5);
    this.#shine(frame, me !== null);
    if (this.seen.state === "dazed") this.#drawStars(frame);
    else if (this.isBurning) this.#drawLoad(frame);
  }

  #follow(seen: SeenBearer, { now, passedMs }: Frame): void {
    const [dx, dy] = [seen.x - this.seen.x, seen.y - this.seen.y];
    const isStep = this.presence > 0.5 && passedMs < Infinity && Math.hypot(dx, dy) > 0.2;
    if (isStep && seen.state !== "dazed") {
      this.#movedAt = now;
      // Others' places are whole pixels, so a slow diagonal comes as steps that are straight by turns.
      if (Math.abs(dy) > Math.abs(dx) * 2.5) this.#turn = dy < 0 ? "Up" : "Down";
      else if (Math.abs(dx) > Math.abs(dy) * 0.6) this.#turn = "";
      this.body.facesLeft = this.#turn === "" && (dx === 0 ? this.body.facesLeft : dx < 0);
    }
    this.seen = seen;
    [this.x, this.y] = [Math.round(seen.x), Math.round(seen.y)];
  }

  #pose({ view, now, isStill }: Frame): void {
    const { body } = this;
    const { state } = this.seen;
    const isSafe = this.seen.isSafe && !isOver(view);
    const isWalking = now - this.#movedAt < STRIDE_MS;
    const reel = state === "dazed" && !isStill ? Math.round(Math.sin(now / 45)) : 0;
    const isFaint = isSafe && state !== "dazed" && (isStill || Math.floor(now / BLINK_MS) % 2 === 0);
    const alpha = this.presence * (isFaint ? 0.45 : 1);
    Object.assign(body, { x: this.x + reel, y: this.y + FEET.h / 2, alpha });
    body.loop(state === "dazed" ? "IdleDown" : `${isWalking ? "Walk" : "Idle"}${this.#turn}`);
    const swing = isWalking && !isStill ? Math.floor(now / 250) % 2 : 0;
    const side = body.facesLeft || this.#turn === "Up" ? -7.5 : 7.5;
    Object.assign(this.#lantern, { x: body.x + side, y: body.y - 3 - swing, alpha });
    this.#lantern.loop(this.isBurning ? "Open" : "Shut");
  }

  #shine(frame: Frame, isMe: boolean): void {
    const { view, lamps, glow } = frame;
    const { x, y, flame } = this;
    const full = glowOf(this.seen.carried);
    this.#light = eased(this.#light, this.isBurning ? full : 0, frame, this.isBurning ? 90 : 50);
    if (this.#light > 4) lamps.push({ x, y, range: this.#light, colour: CANDLE, flicker: 0.06 });
    const lit = Math.min(1, this.#light / full) * this.presence;
    if (lit < 0.9) {
      const range = isMe ? 1.3 * sightOf({ carried: 0, isShut: true }) : 22;
      lamps.push({ x, y: y - 6, range, colour: MOONLIGHT, castsShadows: false });
    }
    // No lamp shows beyond the eye's range, though a lantern is seen from further off.
    const far = view.me ? clamp((distance(view.me, this) / sightOf(view.me) - 0.6) / 0.3, 0, 1) : 0;
    // Halos add up, and those of a crowd would hide it in a glare.
    const crowd = view.bearers.filter((other) => other && distance(other, this) < CROWD).length;
    const glare = (this.#glare = eased(this.#glare, 1 / Math.max(1, crowd), frame, 200));
    glow.halo(flame, 9 + full / 10, "gold", 0.45 * lit * glare);
    // Grass takes little warmth from a lamp.
    frame.ground.halo(this, this.#light, "orange", 0.28 * lit * glare);
    if (far === 0) return;
    glow.halo({ x, y: y - 6 }, full * 0.7, "orange", 0.6 * far * lit);
    glow.dot(flame, "gold", far * lit, 3, 4);
    glow.dot(flame, "white", far * lit, 1, 2);
  }

  /** The catch circles its lantern, so that a load is told at a glance. */
  #drawLoad({ glow, now, isStill }: Frame): void {
    const { x, y } = this.flame;
    for (let i = 0; i < Math.min(MOST_IN_ORBIT, this.seen.carried); i++) {
      const angle = i * 2.4 + (isStill ? 0 : now / (260 + 37 * (i % 4)));
      const reach = 5 + (i % 3) * 2;
      const at = { x: x + Math.cos(angle) * reach, y: y - 1 + Math.sin(angle) * reach * 0.7 };
      glow.dot(at, i % 2 === 0 ? "white" : "lime", this.presence);
    }
  }

  #drawStars({ glow, now, isStill }: Frame): void {
    for (const third of [0, 1, 2]) {
      const angle = (third * 2 * Math.PI) / 3 + (isStill ? 0 : now / 130);
      const at = { x: this.x + Math.cos(angle) * 8, y: this.y - 19 + Math.sin(angle) * 3 };
      glow.star(at, third === 0 ? "white" : "gold", this.presence);
    }
  }

  #drawTrail({ glow, now, passedMs }: Frame): void {
    this.#trail = this.#trail.filter(({ at }) => now - at < TRAIL_MS && passedMs < Infinity);
    if (this.seen.state === "dashing" && this.presence > 0.5)
      this.#trail.push({ x: this.x, y: this.y, at: now });
    for (const [i, to] of this.#trail.entries()) {
      const from = this.#trail[i - 1] ?? to;
      const [steps, strength] = [Math.min(40, distance(from, to)), 1 - (now - to.at) / TRAIL_MS];
      for (let step = 0; step < steps; step += 2) {
        const at = {
          x: from.x + ((to.x - from.x) * step) / steps,
          y: from.y + ((to.y - from.y) * step) / steps,
        };
        if (distance(at, this) < 7) continue;
        glow.dot({ x: at.x, y: at.y - 8 }, this.#colour, 0.4 * strength, 2 + Math.round(6 * strength));
        glow.dot({ x: at.x, y: at.y - 8 }, "white", strength, 2);
      }
    }
  }
}
