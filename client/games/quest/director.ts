import { signal } from "@preact/signals";
import { publicRandom } from "../../../shared/index.ts";
import type { PartyEvent } from "../../../shared/games/quest/events.ts";
import { evolveParty } from "../../../shared/games/quest/evolve.ts";
import type { Party } from "../../../shared/games/quest/party.ts";
import { type Colour, Music, type Performer, Playback, type Point } from "../../engine/index.ts";
import type { Session } from "../../index.ts";
import { impactOf, swingOf, WIND_UP_MS } from "./battle/blows.ts";
import { STEP_MS } from "./map-scene.ts";
import type { QuestScene } from "./quest-scene.ts";
import { Scenery } from "./scenery.ts";

export type QuestSession = Session<Party, PartyEvent>;

const FLOAT_MS = 1100;

/** How long to dwell on each kind of event. The rest take no time. */
const DWELL_MS: Partial<Record<PartyEvent["type"], number>> = {
  moved: STEP_MS,
  ambushed: 500,
  struck: 520,
  weakened: 250,
  hit: 520,
  guarded: 450,
  cornered: 700,
  gathered: 800,
  acted: 200,
  broken: 700,
  answered: 600,
  changed: 200,
  rewarded: 150,
  grew: 450,
};

const SOUNDS: Partial<Record<PartyEvent["type"], string>> = {
  recruited: "choose",
  chose: "choose",
  moved: "step",
  bought: "coins",
  sold: "coins",
  paid: "coins",
  found: "coins",
  equipped: "equip",
  voted: "choose",
  suggested: "ping",
  learned: "level-up",
  gave: "equip",
  drank: "drink",
  rested: "drink",
  grew: "level-up",
};

function soundOf(party: Party, event: PartyEvent): string | undefined {
  if (event.type === "ambushed") return event.monsters[0]?.kind === "boss" ? "roar" : "encounter";
  return impactOf(party, event)?.sound ?? SOUNDS[event.type];
}

function dwellOn(party: Party, event: PartyEvent): number {
  // The map needs a moment to come back before the rewards rise from it.
  if (event.type === "fought") return 250;
  if (event.type === "affected")
    return event.combos.length > 0 ? 650 : impactOf(party, event)?.hurts ? 330 : 200;
  return party.battle && (event.type === "drank" || event.type === "equipped")
    ? 500
    : (DWELL_MS[event.type] ?? 0);
}

export interface Floater extends Point {
  key: number;
  text: string;
  colour: Colour;
}

/** Plays the match's events out on whichever scene is up, with their sounds and music. */
export class Director implements Performer<Party, PartyEvent> {
  readonly playback: Playback<Party, PartyEvent>;
  readonly floaters = signal<readonly Floater[]>([]);
  /** Large words over the scene, at the end of a battle. */
  readonly headline = signal("");
  /** What a villager has just said. */
  readonly speech = signal("");
  readonly commitment: string;
  readonly scenery = new Scenery();
  readonly #music = new Music();
  #scene: QuestScene | null = null;
  #floated = 0;

  constructor(session: QuestSession, commitment: string) {
    this.commitment = commitment;
    this.playback = new Playback(session, evolveParty, this);
  }

  get scene(): QuestScene | null {
    return this.#scene;
  }

  start(): () => void {
    const stop = this.playback.start();
    const stopWatching = this.scenery.watch(() => this.#scene?.reload());
    return () => {
      stop();
      stopWatching();
      this.#music.stop();
    };
  }

  setScene(scene: QuestScene | null): void {
    if (scene === this.#scene) return;
    this.#scene = scene;
    this.floaters.value = [];
    const { battle, end } = this.playback.view;
    const tune = battle?.monsters[0]?.kind === "boss" ? "music-boss" : battle ? "music-battle" : "music-map";
    if (scene) this.#music.play(scene, end?.result === "lost" ? null : tune);
  }

  float(at: Point, text: string, colour: Colour): void {
    const floater = { x: at.x, y: at.y, text, colour, key: this.#floated++ };
    this.floaters.value = [...this.floaters.peek(), floater];
    setTimeout(
      () => (this.floaters.value = this.floaters.peek().filter((other) => other !== floater)),
      FLOAT_MS,
    );
  }

  before(party: Party, event: PartyEvent): number {
    this.#scene?.rouse();
    this.#scene?.before(party, event);
    if (event.type !== "fought") return swingOf(party, event) ? WIND_UP_MS : 0;
    this.#music.stop();
    this.#scene?.sounds.play(event.result === "flight" ? "flee" : event.result);
    this.headline.value = { victory: "Victory!", defeat: "Defeat", flight: "Got away" }[event.result];
    return 1200;
  }

  after(party: Party, event: PartyEvent, seq: number): number {
    const sound = soundOf(party, event);
    this.headline.value = "";
    if (event.type === "visited" || event.type === "moved")
      this.speech.value = ("words" in event && event.words) || "";
    if (sound) this.#scene?.sounds.play(sound, 70);
    this.#scene?.after(party, event, publicRandom(this.commitment, seq, String(party.logged)));
    this.#scene?.rouse();
    return dwellOn(party, event);
  }

  jumped(party: Party): void {
    this.headline.value = "";
    this.#scene?.sync(party);
    this.#scene?.rouse();
  }
}
