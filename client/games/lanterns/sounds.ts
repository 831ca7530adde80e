import { distance, SCREEN } from "../../../shared/index.ts";
import { EARSHOT } from "../../../shared/games/lanterns/numbers.ts";
import { isOver } from "../../../shared/games/lanterns/rules.ts";
import type { NightView } from "../../../shared/games/lanterns/sight.ts";
import type { LanternsEvent } from "../../../shared/games/lanterns/state.ts";
import { clamp, type LiveScene, type Point } from "../../engine/index.ts";
import { isLastCall, type Moment } from "./moments.ts";
import { standingsOf } from "./result.ts";
import { ownEntrant } from "./sides.ts";

const TUNES = { calm: "music-lanterns", rush: "music-lanterns-rush" };
const OF_MOMENTS: Partial<Record<Moment, string>> = {
  dashed: "dash",
  shut: "shutter",
  opened: "unshutter",
  "last-call": "last-call",
};
const OF_EVENTS = { dashed: "dash", spilled: "spill", banked: "bank" };
export const SOUNDS = [
  ...new Set([...Object.values(OF_MOMENTS), ...Object.values(OF_EVENTS)]),
  ..."firefly spirit-wail count win chime".split(" "),
  ...Object.values(TUNES),
];

const MUSIC_VOLUME = 32;
/** Semitones of a pentatonic scale, so that a run of catches is a tune. */
const SCALE = [-5, -3, 0, 2, 4, 7, 9, 12, 14, 16, 19];
/** A replay that has stood still for this long is paused, and so is its music. */
const STANDSTILL_MS = 600;
const WAILS_APART_MS = 1500;

export class NightSounds {
  readonly #scene: LiveScene;
  #tickedAt = -Infinity;
  #wailedAt = -Infinity;
  #countdown = 0;

  constructor(scene: LiveScene) {
    this.#scene = scene;
  }

  /** For every frame. There is no `before` after a jump in time. */
  follow(before: NightView | null, view: NightView, countdown: number, now: number): void {
    if (before && before.ticksLeft !== view.ticksLeft) this.#tickedAt = now;
    const isGoing = now - this.#tickedAt < STANDSTILL_MS && !isOver(view);
    this.#scene.sounds.loop(TUNES.calm, isGoing && !isLastCall(view) ? MUSIC_VOLUME : 0);
    this.#scene.sounds.loop(TUNES.rush, isGoing && isLastCall(view) ? MUSIC_VOLUME : 0);

    if (countdown !== this.#countdown && countdown < Infinity && !isOver(view))
      this.#play("count", { detune: countdown === 0 ? 1200 : 0 });
    this.#countdown = countdown;
    if (!before) return;

    const roused = view.spirits.find((spirit, i) => spirit?.chases && !before.spirits[i]?.chases);
    if (roused && now - this.#wailedAt > WAILS_APART_MS) {
      this.#wailedAt = now;
      this.#playAt("spirit-wail", roused, view);
    }
    if (isOver(view) && !isOver(before)) this.#end(view);
  }

  moment(moment: Moment, { me }: NightView): void {
    const name = OF_MOMENTS[moment];
    const note = SCALE[clamp((me?.carried ?? 0) - 1, 0, SCALE.length - 1)] ?? 0;
    if (name) this.#play(name);
    if (moment === "caught") this.#play("firefly", { detune: 100 * note });
    if (moment === "leaked") this.#play("firefly", { detune: -1200, volume: 0.5 });
  }

  event(event: LanternsEvent, view: NightView): void {
    this.#playAt(OF_EVENTS[event.type], event, view);
  }

  #end(view: NightView): void {
    const own = ownEntrant(view);
    const winners = standingsOf(view.entrants).filter(({ place }) => place === 1);
    const isWon = own && winners.some(({ members }) => members.includes(own));
    this.#play(isWon || view.viewer === SCREEN ? "win" : "chime");
  }

  /** From its side, and fainter from afar. A watcher hears everything, softly. */
  #playAt(name: string, at: Point, { me, viewer }: NightView): void {
    if (!me) return this.#play(name, { volume: viewer === SCREEN ? 0.8 : 0.4 });
    const volume = clamp(1.1 - distance(at, me) / EARSHOT.range, 0.15, 1);
    this.#play(name, { volume, pan: clamp((at.x - me.x) / EARSHOT.range, -0.7, 0.7) });
  }

  #play(name: string, config: { volume?: number; pan?: number; detune?: number } = {}): void {
    const url = this.#scene.content?.assets.get("sounds", name);
    if (url) this.#scene.playSound(url, config);
  }
}
