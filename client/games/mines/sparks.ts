import type * as Phaser from "phaser";
import type { Random } from "../../../shared/index.ts";
import { type Colour, type Point, rgb } from "../../engine/index.ts";

export interface Burst {
  count: number;
  colours: readonly Colour[];
  /** Art pixels a second: in any direction, and straight up. */
  speed: number;
  lift?: number;
  lifeMs: number;
  /** The side of the largest spark, in art pixels. */
  size?: number;
}

/** Square sparks that fall. Phaser moves and draws them; every chance comes from a seeded stream. */
export class Sparks {
  readonly #emitter: Phaser.GameObjects.Particles.ParticleEmitter;

  constructor(scene: Phaser.Scene, gravity: number) {
    this.#emitter = scene.add.particles(0, 0, "__WHITE", {
      emitting: false,
      gravityY: gravity,
      maxAliveParticles: 1500,
    });
    this.#emitter.setDepth(100);
  }

  get areFlying(): boolean {
    return this.#emitter.getAliveParticleCount() > 0;
  }

  /** It draws the same numbers whether or not a spark is made, so that all screens stay in step. */
  burst(at: Point, { count, colours, speed, lift = 0, lifeMs, size = 2 }: Burst, random: Random): void {
    for (let i = 0; i < count; i++) {
      const angle = random.fraction() * Math.PI * 2;
      const pace = speed * (0.3 + 0.7 * random.fraction());
      const life = lifeMs * (0.6 + 0.4 * random.fraction());
      const tint = rgb(random.pick(colours));
      const side = random.between(1, size);
      const spark = this.#emitter.emitParticleAt(at.x, at.y, 1);
      if (!spark) continue;
      const scale = side / spark.frame.width;
      Object.assign(spark, { tint, life, lifeCurrent: life, scaleX: scale, scaleY: scale });
      spark.velocityX = Math.cos(angle) * pace;
      spark.velocityY = Math.sin(angle) * pace - lift;
    }
  }
}
