import type { Random } from "../../../shared/index.ts";
import type { PartyEvent } from "../../../shared/games/quest/events.ts";
import { isStanding, type Party } from "../../../shared/games/quest/party.ts";
import {
  Actor,
  type Colour,
  type Point,
  prefersStillness,
  type Rgb,
  type SceneContent,
  spriteNamed,
} from "../../engine/index.ts";
import { pointLight } from "./lights.ts";
import { heroPlace, monsterPlace } from "./places.ts";
import { QuestScene } from "./quest-scene.ts";

export const WIND_UP_MS = 260;

/** A spell lights what is around it, for as long as its effect plays. */
const SPELL_LIGHTS = Object.entries<Rgb>({
  ice: [150, 220, 255],
  fire: [255, 170, 80],
  lightning: [255, 255, 255],
}).map(([spell, colour]) => pointLight(colour, { x: 16, y: 16 }, 110, spriteNamed(spell)));

export class BattleScene extends QuestScene {
  #monsters: Actor[] = [];
  /** The round in which the battle on show began, to tell it from the next. */
  #battle = -1;
  readonly #fallen = new Set<Actor>();

  protected override dressed(files: SceneContent): SceneContent {
    return { ...files, scene: { ...files.scene, lights: [...files.scene.lights, ...SPELL_LIGHTS] } };
  }

  protected heroPlace(party: Party, hero: number): Point {
    return heroPlace(party, hero);
  }

  protected arrange(party: Party): void {
    const { battle } = party;
    if (!battle) return;
    if (this.castHeroes(party)) for (const hero of this.heroes) this.shade(hero);
    if (this.#battle !== party.round - battle.rounds) {
      this.#battle = party.round - battle.rounds;
      for (const actor of this.#monsters) this.exit(actor);
      this.#monsters = battle.monsters.map(({ kind }, i) =>
        new Actor(this, kind, monsterPlace(party, i)).loop("Idle"),
      );
      for (const actor of this.#monsters) this.shade(actor);
    }
    this.heroes.forEach((actor, i) => {
      if (party.heroes[i] && isStanding(party.heroes[i]))
        return this.#fallen.delete(actor) && actor.loop("Idle");
      return this.#falls(actor) && actor.perform("Faint");
    });
    this.#monsters.forEach((actor, i) => {
      // A replay can be wound back.
      if (battle.monsters[i]?.health !== 0 && this.#fallen.delete(actor)) actor.alpha = 1;
      if (battle.monsters[i]?.health === 0 && this.#falls(actor)) {
        this.tweens.add({ targets: this.withShadow(actor), alpha: 0, delay: 150, duration: 350 });
      }
    });
  }

  override before(party: Party, event: PartyEvent): void {
    if (event.type === "struck") {
      this.act(this.heroes[event.hero], event.spell ? "Cast" : "Attack");
      if (!event.spell)
        this.#lunge(
          this.heroes[event.hero],
          heroPlace(party, event.hero),
          monsterPlace(party, event.monster),
          0.7,
        );
    }
    if (event.type === "hit") {
      const from = monsterPlace(party, event.monster);
      this.act(this.#monsters[event.monster], "Attack");
      this.#lunge(
        this.#monsters[event.monster],
        from,
        heroPlace(party, event.hero),
        party.battle?.omen ? 0.3 : 0.7,
      );
    }
    if (event.type === "fought" && event.result === "victory") {
      for (const hero of this.heroes) if (!this.#fallen.has(hero)) hero.loop("Cheer");
    }
    if (event.type === "fought" && event.result === "flight" && !prefersStillness()) {
      for (const hero of this.heroes) hero.loop("Walk").facesLeft = true;
      this.tweens.add({
        targets: this.heroes.flatMap((hero) => this.withShadow(hero)),
        x: "-=120",
        duration: 700,
      });
    }
  }

  override after(party: Party, event: PartyEvent, random: Random): void {
    switch (event.type) {
      case "struck": {
        const { x, y, height } = monsterPlace(party, event.monster);
        const spell = event.spell && party.goods[event.spell.item];
        this.#land(
          this.#monsters[event.monster],
          { x, y: y - height / 2 },
          event.damage,
          spell?.kind === "spell" ? spell.element : "slash",
          "white",
          random,
        );
        break;
      }
      case "hit":
        this.#land(
          this.heroes[event.hero],
          this.#chestOf(party, event.hero),
          event.damage,
          "slash",
          "pink",
          random,
        );
        break;
      case "guarded":
        this.effect("shield", this.#chestOf(party, event.hero));
        break;
      case "round":
        if (event.omen) this.#monsters[0]?.loop(event.omen.move === "gather" ? "Gather" : "Idle");
        break;
      case "gathered":
        this.around.float({ x: 200, y: 96 }, event.health === null ? "Broken!" : `+${event.health}`, "lime");
        break;
      default:
    }
    super.after(party, event, random);
  }

  #falls(actor: Actor): boolean {
    return !this.#fallen.has(actor) && Boolean(this.#fallen.add(actor));
  }

  #chestOf(party: Party, hero: number): Point {
    const { x, y } = heroPlace(party, hero);
    return { x, y: y - 12 };
  }

  #lunge(actor: Actor | undefined, from: Point, to: Point, share: number): void {
    if (!actor || prefersStillness()) return;
    this.tweens.killTweensOf(actor);
    const along = (start: number, end: number): { from: number; to: number } => ({
      from: start,
      to: start + (end - start) * share,
    });
    this.tweens.add({
      targets: actor,
      x: along(from.x, to.x),
      y: along(from.y, to.y),
      duration: WIND_UP_MS,
      ease: "Cubic.easeIn",
      yoyo: true,
    });
  }

  #land(
    actor: Actor | undefined,
    at: Point,
    damage: number | null,
    effect: string,
    colour: Colour,
    random: Random,
  ): void {
    this.around.float(at, damage === null ? "Dodged" : String(damage), damage === null ? "fog" : colour);
    if (damage === null) return;
    this.act(actor, "Hurt");
    this.effect(effect, at);
    this.burst(`hit-${effect}`, at, random.word());
  }
}
