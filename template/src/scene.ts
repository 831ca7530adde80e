import { Actor, GameScene, prefersStillness, type Point } from "parea/engine";
import { type Event, LIGHT_SLEEP, thiefOf, type View, winnerOf } from "./rules.ts";

const LOOKS = ["warrior", "sorcerer", "paladin", "warrior"];
const HOARD = { x: 160, y: 96 };

/** Where a thief's feet are, in the scene's pixels. */
export const placeOf = (i: number, count: number): Point => ({ x: 160 + (i - (count - 1) / 2) * 32, y: 136 });

/** It only draws. Its files are in content/, or come with Parea, and are found by name. */
export class Lair extends GameScene<View, Event> {
  setup = {
    scene: "Lair",
    frame: { x: 95, y: 42, w: 130, h: 110 },
    animatedSprites: [...LOOKS, "sleeper", "die", "fire"],
    particles: ["coins", "hit-fire"],
    sounds: ["coins", "roar", "step", "victory"],
  };
  #dragon?: Actor;
  #die?: Actor;
  #thieves: Actor[] = [];
  #isRaging = false;

  arrange(view: View): void {
    this.#dragon ??= new Actor(this, "sleeper", HOARD);
    if (!this.#isRaging) this.#dragon.loop(view.noise < LIGHT_SLEEP - 6 ? "Sleep" : "Stir");
    view.thieves.forEach((thief, i) => {
      const actor = (this.#thieves[i] ??= new Actor(this, LOOKS[i]!, placeOf(i, view.thieves.length)));
      actor.facesLeft = actor.x > HOARD.x;
      actor.alpha = thief.isAway ? 0.5 : 1;
      // Whose turn it is steps forward.
      const y = placeOf(i, view.thieves.length).y - (thief === thiefOf(view) ? 8 : 0);
      this.tweens.add({ targets: actor, y, duration: prefersStillness() ? 1 : 200 });
      if (thief === winnerOf(view)) actor.loop("Cheer");
    });
  }

  perform(event: Event, seq: number): void {
    const { view } = this.session;
    if (event.type === "passed") this.sounds.play("step");
    if (event.type !== "stole" && event.type !== "burnt") return;
    const thief = this.#thieves[view.thieves.findIndex(({ seat }) => seat === event.seat)]!;
    if (event.type === "stole") {
      const die = (this.#die ??= new Actor(this, "die", { x: 204, y: 108 }, { layer: 2 }));
      die.perform("Roll", () => die.loop(`Face${event.gold}`));
      this.burst("coins", HOARD, seq);
      this.sounds.play("coins");
      // The dragon has its say in this same move, so only then is it known who has won.
      queueMicrotask(() => winnerOf(view) && this.sounds.play("victory"));
    } else {
      this.#isRaging = true;
      this.#dragon?.perform("Rage", () => ((this.#isRaging = false), this.arrange(this.session.view)));
      const fire = new Actor(this, "fire", { x: thief.x, y: thief.y + 4 }, { layer: 2 });
      fire.perform("Play", () => fire.leave());
      thief.perform("Hurt", () => thief.loop("Idle"));
      this.burst("hit-fire", { x: thief.x, y: thief.y - 12 }, seq);
      this.sounds.play("roar");
    }
  }
}
