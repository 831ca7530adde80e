import type * as Phaser from "phaser";
import { AreaIndex, around } from "../../../shared/scenes/area-index.ts";
import { MOST_LINES } from "../../../shared/scenes/files/lines.ts";
import { LARGEST_PARTICLE } from "../../../shared/scenes/files/particle-file.ts";
import type { Ground } from "../../../shared/scenes/ground.ts";
import { hashOf, seedOf } from "../../../shared/scenes/noise.ts";
import { planOf, reachOf } from "../../../shared/scenes/particle-plan.ts";
import { type Obstacles, ParticleSystem } from "../../../shared/scenes/particles.ts";
import { type Box, clamp, contains, type Point } from "../../../shared/scenes/shapes.ts";
import { newCanvas, newTexture } from "./canvas.ts";
import type { SceneContent } from "./content.ts";
import { depthOf, GLOW_DEPTH } from "./depth.ts";

interface Placed {
  id: string;
  line: number;
  system: ParticleSystem;
  start?: (at: Point | undefined) => ParticleSystem;
}

/** Draws the particle systems that can reach the view. The others cost nothing, and catch up when they come into it. */
export class Particles {
  readonly #stage: Phaser.Scene;
  readonly #bursts = new Set<Placed>();
  readonly #shown = new Map<Placed, Phaser.GameObjects.Blitter>();
  #dots: Phaser.Textures.Texture | null = null;
  #content!: SceneContent;
  #isBlocked!: Obstacles;
  #byLine = new Map<number, Placed>();
  #placed = new AreaIndex<Placed>([], () => ({ x: 0, y: 0, w: 0, h: 0 }));

  constructor(stage: Phaser.Scene) {
    this.#stage = stage;
  }

  get areBursting(): boolean {
    return this.#bursts.size > 0;
  }

  /** The systems that were last drawn. */
  get shown(): { id: string; system: ParticleSystem }[] {
    return [...this.#shown.keys()];
  }

  set(content: SceneContent, ground: Ground, seed: number): void {
    this.#content = content;
    this.#isBlocked = (from, to) =>
      ground
        .solidsIn(around([from, to].map(({ x, y }) => ({ x, y, w: 0, h: 0 }))))
        .some((solid) => !contains(solid, from));
    const placed = content.scene.particles.flatMap(({ id, name, at, line }) => {
      const settings = content.assets.get("particles", name);
      if (!settings) return [];
      const start = (source: Point | undefined): ParticleSystem =>
        new ParticleSystem(planOf(settings, source), hashOf(seed, seedOf(id)), this.#isBlocked);
      return { id, line, system: start(at), start };
    });
    this.#byLine = new Map(placed.map((each) => [each.line, each]));
    this.#placed = new AreaIndex<Placed>(placed, ({ system }) => reachOf(system.plan));
  }

  /** Starts a placed system again, with its source at another point. */
  move(line: number, at: Point): void {
    const placed = this.#byLine.get(line);
    if (!placed?.start) return;
    placed.system = placed.start(at);
    this.#placed.update(placed);
  }

  burst(name: string, at: Point, seed: number, ms: number): void {
    const settings = this.#content.assets.get("particles", name);
    if (!settings) return;
    this.#bursts.add({
      id: name,
      line: MOST_LINES,
      system: new ParticleSystem(planOf(settings, at), seed, this.#isBlocked, ms),
    });
  }

  draw(view: Box, ms: number): void {
    const wanted = new Set([...this.#placed.in(view), ...this.#bursts]);
    for (const [placed, blitter] of this.#shown) {
      if (wanted.has(placed)) continue;
      blitter.destroy();
      this.#shown.delete(placed);
    }
    for (const placed of wanted) {
      placed.system.showAt(ms);
      this.#blit(placed.system, this.#shown.get(placed) ?? this.#open(placed));
      if (placed.system.isSpent) this.#bursts.delete(placed);
    }
  }

  destroy(): void {
    for (const blitter of this.#shown.values()) blitter.destroy();
    if (this.#dots) this.#stage.textures.remove(this.#dots);
  }

  #open(placed: Placed): Phaser.GameObjects.Blitter {
    const { glow, layer, source } = placed.system.plan;
    const blitter = this.#stage.add
      .blitter(0, 0, (this.#dots ??= dotsTexture(this.#stage)).key)
      .setDepth(
        glow
          ? GLOW_DEPTH + placed.line
          : depthOf(this.#content.scene, { layer, line: placed.line }, source.y),
      );
    this.#shown.set(placed, blitter);
    return blitter;
  }

  #blit(system: ParticleSystem, blitter: Phaser.GameObjects.Blitter): void {
    const bobs = blitter.children.list;
    const { width, height } = this.#content.scene;
    while (bobs.length < system.particles.length) blitter.create(0, 0);
    bobs.forEach((bob, i) => {
      const particle = system.particles[i];
      const isInside =
        particle && particle.x >= 0 && particle.y >= 0 && particle.x <= width && particle.y <= height;
      const look = isInside ? system.lookOf(particle) : undefined;
      const side = clamp(Math.round(look?.size ?? 0), 0, LARGEST_PARTICLE);
      bob.alpha = look && side > 0 ? 1 - look.transparency / 255 : 0;
      if (!particle || !look || side === 0) return;
      const [r, g, b] = look.colour;
      bob.setFrame(`${system.plan.shape}${side}`).setTint((r << 16) | (g << 8) | b);
      bob.setPosition(Math.round(particle.x - side / 2), Math.round(particle.y - side / 2));
    });
  }
}

/** A white disc of each size, on the pixel grid, and a square to cut the squares from. */
function dotsTexture(stage: Phaser.Scene): Phaser.Textures.Texture {
  const cell = LARGEST_PARTICLE;
  const context = newCanvas(cell * 8, cell * 9);
  const cornerOf = (side: number): [number, number] => [
    ((side - 1) % 8) * cell,
    (1 + Math.floor((side - 1) / 8)) * cell,
  ];
  context.fillStyle = "white";
  context.fillRect(0, 0, cell, cell);
  for (let side = 1; side <= cell; side++) {
    const [x, y] = cornerOf(side);
    for (let row = 0; row < side; row++) {
      const inset = Math.round(
        side / 2 - Math.sqrt(Math.max(0.25, (side / 2 - 0.2) ** 2 - (row + 0.5 - side / 2) ** 2)),
      );
      const kept = side <= 2 ? 0 : inset;
      context.fillRect(x + kept, y + row, side - 2 * kept, 1);
    }
  }
  const texture = newTexture(stage, context.canvas);
  for (let side = 1; side <= cell; side++) {
    texture.add(`square${side}`, 0, 0, 0, side, side);
    texture.add(`round${side}`, 0, ...cornerOf(side), side, side);
  }
  return texture;
}
