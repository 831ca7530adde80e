import * as Phaser from "phaser";
import { type Colour, type Point, rgb } from "../../engine/index.ts";

const HALO = { key: "lanterns-halo", radius: 32 };

/** Dots, rings and halos on the art's grid, at one depth. All is drawn anew for each frame. */
export class Brush {
  readonly #scene: Phaser.Scene;
  readonly #dots: Phaser.GameObjects.Graphics;
  readonly #halos: Phaser.GameObjects.Image[] = [];
  #halosUsed = 0;

  constructor(scene: Phaser.Scene, depth: number) {
    this.#scene = scene;
    this.#dots = scene.add.graphics().setDepth(depth);
    if (!scene.textures.exists(HALO.key)) scene.textures.addCanvas(HALO.key, paintHalo());
  }

  clear(): void {
    this.#dots.clear();
    for (const halo of this.#halos) halo.setVisible(false);
    this.#halosUsed = 0;
  }

  dot({ x, y }: Point, colour: Colour, alpha = 1, w = 1, h = w): void {
    this.#dots.fillStyle(rgb(colour), alpha).fillRect(Math.round(x - w / 2), Math.round(y - h / 2), w, h);
  }

  /** Four points of light. */
  star(at: Point, colour: Colour, alpha = 1, size = 3): void {
    this.dot(at, colour, alpha, size, 1);
    this.dot(at, colour, alpha, 1, size);
  }

  /** A circle that lies on the ground, and so looks `squash` times as high as it is wide. */
  ring({ x, y }: Point, radius: number, colour: Colour, alpha = 1, squash = 0.6): void {
    const rows = Math.max(1, Math.round(radius * squash));
    const reachIn = (row: number): number =>
      Math.round(radius * Math.sqrt(Math.max(0, 1 - ((row + 0.5) / rows) ** 2)));
    const [left, top] = [Math.round(x), Math.round(y)];
    this.#dots.fillStyle(rgb(colour), alpha);
    for (let row = 0; row < rows; row++) {
      const reach = reachIn(row);
      const run = Math.max(1, reach - reachIn(row + 1));
      for (const line of [top + row, top - row - 1])
        this.#dots.fillRect(left - reach, line, run, 1).fillRect(left + reach - run, line, run, 1);
    }
  }

  halo({ x, y }: Point, radius: number, colour: Colour, alpha: number): void {
    const halo = (this.#halos[this.#halosUsed++] ??= this.#scene.add
      .image(0, 0, HALO.key)
      .setBlendMode(Phaser.BlendModes.ADD)
      .setDepth(this.#dots.depth - 1));
    halo.setVisible(true).setPosition(Math.round(x), Math.round(y));
    halo
      .setScale(radius / HALO.radius)
      .setTint(rgb(colour))
      .setAlpha(alpha);
  }
}

function paintHalo(): HTMLCanvasElement {
  const { radius } = HALO;
  const canvas = Object.assign(document.createElement("canvas"), { width: 2 * radius, height: 2 * radius });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const fading = context.createRadialGradient(radius, radius, 0, radius, radius, radius);
  for (const share of [0, 0.25, 0.5, 0.75, 1])
    fading.addColorStop(share, `rgb(255 255 255 / ${(1 - share) ** 2})`);
  context.fillStyle = fading;
  context.fillRect(0, 0, 2 * radius, 2 * radius);
  return canvas;
}
