// The picture of a match. It only draws: nothing here can change the game.
import type { Seat } from "parea";
import { Actor, GameScene, type Point, prefersStillness } from "parea/engine";
import { activeThief, type Event, RISKY_NOISE, type Thief, type View, winnerOf } from "./state.ts";

/** The thieves' sprites, in the order of play. A fourth thief looks like the first. */
const LOOKS = ["warrior", "sorcerer", "paladin"] as const;

// Places and distances are in the scene's pixels.
const HOARD = { x: 160, y: 96 };
const DIE = { x: 204, y: 108 };
const THIEVES_Y = 136;
const THIEVES_APART = 32;
const STEP_FORWARD = 8;

const STEP_MS = 200;
const IN_FRONT = { layer: 2 };

/** Where a thief's feet are. The thieves stand in a row, centred on the hoard. */
export function placeOf(view: View, thief: Thief): Point {
  const fromMiddle = view.thieves.indexOf(thief) - (view.thieves.length - 1) / 2;
  return { x: HOARD.x + fromMiddle * THIEVES_APART, y: THIEVES_Y };
}

export class Lair extends GameScene<View, Event> {
  /** What to load. Each name is looked for in content/, and then among what comes with Parea. */
  setup = {
    scene: "Lair",
    frame: { x: 95, y: 42, w: 130, h: 110 },
    animatedSprites: [...LOOKS, "sleeper", "die", "fire"],
    particles: ["coins", "hit-fire"],
    sounds: ["coins", "roar", "step", "victory"],
  };

  #dragon?: Actor;
  #die?: Actor;
  #thieves = new Map<Seat, Actor>();
  #isRaging = false;

  /** Shows how things stand. It needs no event, so it also serves a player who has just reloaded. */
  arrange(view: View): void {
    this.#arrangeDragon(view);
    for (const thief of view.thieves) this.#arrangeThief(view, thief);
  }

  /** Shows something happening. `seq` numbers the move, and makes its particles the same on every screen. */
  perform(event: Event, seq: number): void {
    switch (event.type) {
      case "stole":
        return this.#rollDie(event.gold, seq);
      case "burnt":
        return this.#breatheFire(event.seat, seq);
      case "passed":
        return this.sounds.play("step");
      case "began":
      case "went":
      case "came":
      case "slept":
        // `arrange` shows all that these change.
        return;
      default:
        event satisfies never;
    }
  }

  #arrangeDragon(view: View): void {
    this.#dragon ??= new Actor(this, "sleeper", HOARD);
    // It is asleep again in the very move that wakes it, but its rage has to play to the end.
    if (this.#isRaging) return;
    this.#dragon.loop(view.noise < RISKY_NOISE ? "Sleep" : "Stir");
  }

  #arrangeThief(view: View, thief: Thief): void {
    const actor = this.#thieves.get(thief.seat) ?? this.#bringOn(view, thief);
    actor.alpha = thief.isAway ? 0.5 : 1;
    const y = thief === activeThief(view) ? THIEVES_Y - STEP_FORWARD : THIEVES_Y;
    this.tweens.add({ targets: actor, y, duration: prefersStillness() ? 1 : STEP_MS });
    if (thief === winnerOf(view)) actor.loop("Cheer");
  }

  #bringOn(view: View, thief: Thief): Actor {
    const look = LOOKS[view.thieves.indexOf(thief)] ?? LOOKS[0];
    const actor = new Actor(this, look, placeOf(view, thief));
    actor.facesLeft = actor.x > HOARD.x;
    this.#thieves.set(thief.seat, actor);
    return actor;
  }

  #rollDie(face: number, seq: number): void {
    this.#die ??= new Actor(this, "die", DIE, IN_FRONT);
    this.#die.perform("Roll", () => this.#die?.loop(`Face${face}`));
    this.burst("coins", HOARD, seq);
    this.sounds.play("coins");
    // The dragon may yet take the gold back in this same move, so wait for the rest of its events.
    queueMicrotask(() => {
      if (winnerOf(this.session.view)) this.sounds.play("victory");
    });
  }

  #breatheFire(seat: Seat, seq: number): void {
    this.#isRaging = true;
    this.#dragon?.perform("Rage", () => {
      this.#isRaging = false;
      this.#arrangeDragon(this.session.view);
    });
    this.sounds.play("roar");

    const thief = this.#thieves.get(seat);
    if (!thief) return;
    thief.perform("Hurt", () => thief.loop("Idle"));
    const fire = new Actor(this, "fire", { x: thief.x, y: thief.y + 4 }, IN_FRONT);
    fire.perform("Play", () => fire.leave());
    this.burst("hit-fire", { x: thief.x, y: thief.y - 12 }, seq);
  }
}
