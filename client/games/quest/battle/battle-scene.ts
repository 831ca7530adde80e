import type { Random } from "../../../../shared/index.ts";
import type { PartyEvent } from "../../../../shared/games/quest/events.ts";
import {
  type Figure,
  figuresOf,
  isStanding,
  type Party,
  sideOf,
  standing,
} from "../../../../shared/games/quest/party.ts";
import { monsterOrders } from "../../../../shared/games/quest/tactics/orders.ts";
import {
  Actor,
  type Point,
  prefersStillness,
  type Rgb,
  type SceneContent,
  spriteNamed,
} from "../../../engine/index.ts";
import { pointLight } from "../lights.ts";
import { type Look, lookOf } from "../looks.ts";
import { QuestScene } from "../quest-scene.ts";
import { BLOWS } from "../scenery.ts";
import { type Impact, impactOf, type Swing, swingOf, WIND_UP_MS } from "./blows.ts";
import { FIELDS, type Formation, isTall, type Place, placeOf } from "./places.ts";

/** A spell lights what is around it, for as long as its effect plays. */
const SPELL_LIGHTS = Object.entries<Rgb>({
  ice: [150, 220, 255],
  fire: [255, 170, 80],
  lightning: [255, 255, 255],
}).map(([spell, colour]) => pointLight(colour, { x: 16, y: 16 }, 110, spriteNamed(spell)));

export class BattleScene extends QuestScene {
  /** By figure. */
  #actors: Actor[] = [];
  /** What the actors were made for: which battle, and in which formation. */
  #cast = "";
  /** The round whose slow moves the monsters show. */
  #poised = -1;
  readonly #fallen = new Set<Actor>();

  get #formation(): Formation {
    return { isTall: isTall(this.camera.stage), side: this.around.side() };
  }

  protected override dressed(files: SceneContent): SceneContent {
    return { ...files, scene: { ...files.scene, lights: [...files.scene.lights, ...SPELL_LIGHTS] } };
  }

  protected override looks(party: Party): Look[] {
    return party.tables ? (party.battle?.monsters ?? []).map((monster) => lookOf(party, monster)) : [];
  }

  protected override aim(): void {
    this.frame(this.#formation.isTall ? FIELDS.tall : FIELDS.wide);
  }

  protected heroPlace(party: Party, figure: Figure): Place {
    return placeOf(party, figure, this.#formation);
  }

  protected arrange(party: Party): void {
    if (!party.battle) return;
    const cast = JSON.stringify([party.round - party.battle.rounds, this.#formation]);
    // A replay can be wound back.
    const hasRisen = standing(figuresOf(party)).some((figure) =>
      this.#fallen.has(this.#actors[figure] as Actor),
    );
    if (cast !== this.#cast || hasRisen) this.#recast(party);
    this.#cast = cast;
    figuresOf(party).forEach((fighter, figure) => {
      const actor = this.#actors[figure];
      if (!actor || isStanding(fighter) || this.#fallen.has(actor)) return;
      this.#fallen.add(actor);
      if ("class" in fighter) actor.perform("Faint");
      else this.tweens.add({ targets: this.withShadow(actor), alpha: 0, delay: 150, duration: 350 });
    });
    this.#poise(party);
  }

  override before(party: Party, event: PartyEvent): void {
    const swing = swingOf(party, event);
    if (swing) this.#swing(party, swing);
    if (event.type !== "fought") return;
    const heroes = this.heroes.filter((hero) => !this.#fallen.has(hero));
    if (event.result === "victory") for (const hero of heroes) hero.loop("Cheer");
    if (event.result === "flight" && !prefersStillness()) {
      for (const hero of this.heroes) hero.loop("Walk").facesLeft = true;
      this.tweens.add({
        targets: this.heroes.flatMap((hero) => this.withShadow(hero)),
        x: "-=120",
        duration: 700,
      });
    }
  }

  override after(party: Party, event: PartyEvent, random: Random): void {
    const impact = impactOf(party, event);
    if (impact) this.#land(party, impact, random);
    super.after(party, event, random);
  }

  #recast(party: Party): void {
    for (const actor of this.#actors) this.exit(actor);
    this.#fallen.clear();
    this.#poised = -1;
    this.#actors = figuresOf(party).map((fighter, figure) => {
      const { x, y, size } = this.heroPlace(party, figure);
      const actor = new Actor(this, this.spriteOf(lookOf(party, fighter)), { x, y }, { w: size, h: size });
      // Heroes are drawn facing right, and monsters left.
      actor.facesLeft = "class" in fighter && sideOf(party, figure) !== this.around.side();
      this.shade(actor);
      return actor.loop("Idle");
    });
    this.heroes = this.#actors.slice(0, party.heroes.length);
  }

  /** A monster with a slow move holds itself ready until the round is played. */
  #poise(party: Party): void {
    if (this.#poised === party.round) return;
    this.#poised = party.round;
    const slow = monsterOrders(party).flatMap(({ by, effects }) => (effects.slow ? by : []));
    if (party.battle?.omen?.move === "gather") slow.push(party.heroes.length);
    for (let figure = party.heroes.length; figure < this.#actors.length; figure++)
      this.#actors[figure]?.loop(slow.includes(figure) ? "Gather" : "Idle");
  }

  #swing(party: Party, { by, name, at }: Swing): void {
    const actor = this.#actors[by];
    if (!actor) return;
    const from = this.heroPlace(party, by);
    this.act(actor, at === null && by < party.heroes.length ? "Cast" : "Attack");
    if (name) this.around.float({ x: from.x, y: from.y - from.size }, name, "sand");
    if (at === null || prefersStillness()) return;
    const to: Point = this.heroPlace(party, at);
    const share = from.size > 32 ? 0.3 : 0.7;
    const along = (start: number, end: number): { from: number; to: number } => ({
      from: start,
      to: start + (end - start) * share,
    });
    this.tweens.killTweensOf(actor);
    this.tweens.add({
      targets: actor,
      x: along(from.x, to.x),
      y: along(from.y, to.y),
      duration: WIND_UP_MS,
      ease: "Cubic.easeIn",
      yoyo: true,
    });
  }

  #land(party: Party, { on, text, colour, effect, hurts }: Impact, random: Random): void {
    const { x, y, size } = this.heroPlace(party, on);
    const chest = { x, y: y - size / 2 };
    if (text) this.around.float(chest, text, colour);
    if (effect) this.effect(effect, chest);
    if (!hurts) return;
    this.act(this.#actors[on], "Hurt");
    this.burst(`hit-${effect && BLOWS.includes(effect) ? effect : "slash"}`, chest, random.word());
  }
}
