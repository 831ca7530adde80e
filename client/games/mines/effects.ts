import type * as Phaser from "phaser";
import type { Random } from "../../../shared/index.ts";
import type { Board, BoardEvent } from "../../../shared/games/mines/board.ts";
import { type Cell, placeOf } from "../../../shared/games/mines/grid.ts";
import { TILE } from "../../../shared/games/mines/tiles.ts";
import {
  type Point,
  prefersStillness,
  SEAT_COLOURS,
  seatColour,
  type StagedScene,
} from "../../engine/index.ts";
import { type Burst, Sparks } from "./sparks.ts";
import { SHEET } from "./lawn.ts";
import { grassTile } from "./looks.ts";

export const SOUNDS = ["dig", "sweep", "flag", "unflag", "boom", "ping", "win", "lose"];

/** Turf lifts off only this near to the click, however large the region is. */
const RIPPLE_CELLS = 9;
const RIPPLE_MS_A_CELL = 24;
const MOST_SODS = 400;

const BLAST: Burst = {
  count: 60,
  colours: ["gold", "orange", "red", "white", "bark"],
  speed: 95,
  lift: 40,
  lifeMs: 900,
  size: 3,
};
const CONFETTI: Burst = { count: 30, colours: SEAT_COLOURS, speed: 60, lift: 70, lifeMs: 1800 };

function middleOf(board: Board, cell: Cell): Point {
  const { x, y } = placeOf(board, cell);
  return { x: (x + 0.5) * TILE, y: (y + 0.5) * TILE };
}

/** What is seen and heard of each event. `random` is seeded alike for everyone in the room. */
export class Effects {
  readonly #scene: StagedScene;
  readonly #sparks: Sparks;
  readonly #sods: Phaser.GameObjects.Group;

  constructor(scene: StagedScene) {
    this.#scene = scene;
    this.#sparks = new Sparks(scene, 160);
    this.#sods = scene.add.group({ defaultKey: SHEET, maxSize: MOST_SODS });
  }

  get isPlaying(): boolean {
    return this.#sparks.areFlying || this.#sods.countActive() > 0;
  }

  play(board: Board, event: BoardEvent, random: Random, isOwn: boolean): void {
    const sound = (name: string): void =>
      this.#scene.playSound(name, {
        volume: isOwn ? 0.8 : 0.45,
        detune: event.type === "ended" ? 0 : random.between(-120, 120),
      });
    const moves = !prefersStillness() && !document.hidden;

    switch (event.type) {
      case "opened": {
        const cells = event.runs.flatMap(([first, digits]) => Array.from(digits, (_, i) => first + i));
        sound(cells.length > 8 ? "sweep" : "dig");
        if (!moves) return;
        const colours = ["lime", "leaf", seatColour(event.seat ?? 0)] as const;
        const burst = { count: Math.min(6 + cells.length, 24), colours, speed: 40, lift: 35, lifeMs: 550 };
        this.#sparks.burst(middleOf(board, event.from), burst, random);
        return this.#liftTurf(board, event.from, cells, random);
      }
      case "flagged": {
        sound(event.on ? "flag" : "unflag");
        const burst = {
          count: 6,
          colours: [seatColour(event.seat)],
          speed: 26,
          lift: 20,
          lifeMs: 350,
          size: 1,
        };
        if (moves && event.on) this.#sparks.burst(middleOf(board, event.cell), burst, random);
        return;
      }
      case "found":
        sound("ping");
        if (moves)
          this.#sparks.burst(
            middleOf(board, event.cell),
            { count: 16, colours: [seatColour(event.seat), "white"], speed: 45, lift: 30, lifeMs: 600 },
            random,
          );
        return;
      case "exploded":
        sound("boom");
        if (moves) this.#sparks.burst(middleOf(board, event.cell), BLAST, random);
        return;
      case "ended":
        sound(isOwn && event.result === "won" ? "win" : "lose");
        if (!moves || event.result !== "won") return;
        for (let i = 0; i < 12; i++) {
          this.#sparks.burst(middleOf(board, random.below(board.width * board.height)), CONFETTI, random);
        }
        return;
      default:
        return;
    }
  }

  /** The board underneath is open already; the turf only hides that for a moment. */
  #liftTurf(board: Board, from: Cell, cells: Cell[], random: Random): void {
    const centre = middleOf(board, from);
    for (const cell of cells) {
      const at = middleOf(board, cell);
      const away = Math.hypot(at.x - centre.x, at.y - centre.y) / TILE;
      if (away > RIPPLE_CELLS) continue;
      const [drift, angle] = [random.between(-5, 5), random.between(-70, 70)];
      const sod = this.#sods.get(at.x, at.y) as Phaser.GameObjects.Sprite | null;
      if (!sod) continue;
      sod
        .setFrame(grassTile(board, cell))
        .setActive(true)
        .setVisible(true)
        .setScale(1)
        .setAngle(0)
        .setDepth(10);
      this.#scene.tweens.add({
        targets: sod,
        x: at.x + drift,
        y: at.y - TILE / 2,
        angle,
        scale: 0,
        delay: away * RIPPLE_MS_A_CELL,
        duration: 220,
        ease: "Quad.easeIn",
        onComplete: () => this.#sods.killAndHide(sod),
      });
    }
  }
}
