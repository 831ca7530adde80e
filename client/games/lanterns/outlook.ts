import { Arena, middleOf, SCREEN } from "../../../shared/index.ts";
import { sightOf } from "../../../shared/games/lanterns/numbers.ts";
import { isOver } from "../../../shared/games/lanterns/rules.ts";
import type { NightView } from "../../../shared/games/lanterns/sight.ts";
import { clamp, type LiveScene, type Point } from "../../engine/index.ts";
import { eased, type Frame } from "./frame.ts";

/** About how many pixels the shorter side of a player's screen shows, whatever the arena asks for. */
const SPAN = 260;
/** A screen may lose this share of the arena, at its rim, for a whole step of zoom. */
const RIM = 0.2;
/** The shares of the screen that may lie beyond the arena, so that nobody walks under the scores or a thumb. */
const BEYOND = { x: 0.15, y: 0.2 };
const SHADE = { night: 222, shared: 190, watched: 160, dawn: 40, colour: [6, 9, 36] } as const;
const SHAKE = { pixels: 4, ms: 110 };
/** The eye's edge is soft, and what the rules show must not be lost in it. */
const SOFT_EDGE = 1.1;

/** How the night is looked at: the camera, the eye and the darkness. */
export class Outlook {
  readonly #scene: LiveScene;
  #sight = 0;
  #shade: number = SHADE.night;
  #shake = 0;
  #middle: Point = { x: 0, y: 0 };

  constructor(scene: LiveScene) {
    this.#scene = scene;
  }

  shake(): void {
    this.#shake = SHAKE.pixels;
  }

  draw(frame: Frame): void {
    const { view } = frame;
    const dark = view.viewer === SCREEN ? SHADE.shared : SHADE.night;
    const opacity = isOver(view) ? SHADE.dawn : view.isWhole ? SHADE.watched : dark;
    this.#shade = eased(this.#shade, opacity, frame, 700);
    // The rules have it dark, even in an arena that was drawn by day.
    const { scene } = this.#scene.content ?? {};
    const night = { isOn: true, colour: SHADE.colour, opacity: this.#shade, stepsASecond: 0 };
    if (scene) Object.assign(scene.shade, night);
    if (view.me) this.#follow(view.me, frame);
    else this.#survey(frame);
  }

  #follow(me: NonNullable<NightView["me"]>, frame: Frame): void {
    const { camera } = this.#scene;
    const { width, height, ratio } = camera.stage;
    this.#sight = eased(this.#sight, sightOf(me) * SOFT_EDGE, frame, 110);
    this.#shake = frame.isStill ? 0 : eased(this.#shake, 0, frame, SHAKE.ms);
    this.#scene.eye = { x: me.x, y: me.y, range: this.#sight };
    this.#middle = { x: me.x, y: me.y };
    camera.zoomTo(Math.max(1, Math.ceil(Math.min(width, height) / SPAN - 0.3)) / ratio);
    const { width: w, height: h } = Arena.of(frame.view.plan);
    const [x, y] = [Math.round(camera.view.w * BEYOND.x), Math.round(camera.view.h * BEYOND.y)];
    camera.area = { x: -x, y: -y, w: w + 2 * x, h: h + 2 * y };
    camera.lookAt({
      x: Math.round(me.x) + this.#shake * Math.sin(frame.now / 11),
      y: Math.round(me.y) - 6 + this.#shake * Math.cos(frame.now / 17),
    });
  }

  /** Where the rim is cut off, the picture leans toward the players. */
  #survey(frame: Frame): void {
    const { camera } = this.#scene;
    const { width, height, ratio } = camera.stage;
    const arena = Arena.of(frame.view.plan);
    const area = { x: 0, y: 0, w: arena.width, h: arena.height };
    const fit = Math.min(width / area.w, height / area.h);
    const grain = fit >= Math.ceil(fit) * (1 - RIM) ? Math.ceil(fit) : fit < 1 ? fit : Math.floor(fit);
    const bearers = frame.view.bearers.filter((bearer) => bearer !== null);
    const along = (axis: "x" | "y"): number => {
      const all = bearers.map((bearer) => bearer[axis]);
      const middle = all.length > 0 ? (Math.min(...all) + Math.max(...all)) / 2 : middleOf(area)[axis];
      return eased(this.#middle[axis], clamp(middle, 0, 2 * middleOf(area)[axis]), frame, 600);
    };
    this.#middle = { x: along("x"), y: along("y") };
    this.#scene.eye = null;
    camera.area = area;
    camera.zoomTo(grain / ratio);
    camera.lookAt(this.#middle);
  }
}
