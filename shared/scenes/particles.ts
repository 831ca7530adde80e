// Particles as a function of room time. A particle depends only on the seed and the update that bore it,
// so somebody who arrives late catches up by running one lifetime, and sees what everyone sees.
import { chance, drift, hashOf } from "./noise.ts";
import type { Look, ParticlePlan } from "./particle-plan.ts";
import type { Rgb } from "./scene.ts";
import { contains, distance, heading, type Point } from "./shapes.ts";

/** A system's density is lowered until it has no more than this many at once. */
export const MOST_PARTICLES = 4000;
const WANDER_UPDATES = 30;
const UPDATES_WAITED = 15;
/** For one frame, in moves of a plain particle. */
const MOST_WORK = 250_000;

export interface Particle extends Point {
  readonly seed: number;
  readonly life: number;
  readonly born: Look;
  /** Its own acceleration and the forces, which never change. */
  readonly pull: Point;
  vx: number;
  vy: number;
  age: number;
}

/** Whether something solid lies on the straight way between two points. */
export type Obstacles = (from: Point, to: Point) => boolean;

export class ParticleSystem {
  readonly plan: ParticlePlan;
  /** Oldest first. */
  particles: Particle[] = [];
  readonly #seed: number;
  readonly #isBlocked: Obstacles;
  readonly #onlyAt: number | null;
  readonly #density: number;
  #update = -Infinity;

  /** With `onlyAt` it gives one update's births, at that room time, and no more. */
  constructor(plan: ParticlePlan, seed: number, isBlocked: Obstacles = () => false, onlyAt?: number) {
    this.plan = plan;
    this.#seed = seed;
    this.#isBlocked = isBlocked;
    this.#onlyAt = onlyAt === undefined ? null : this.#updateAt(onlyAt);
    const bearing = plan.pulse > 0 ? Math.min(1, plan.pulse / plan.rate) : 1;
    const broods = this.#onlyAt === null ? Math.ceil(this.#longestLife * bearing) : 1;
    this.#density = Math.min(plan.density, MOST_PARTICLES / broods);
  }

  get isSpent(): boolean {
    return this.#onlyAt !== null && this.#update > this.#onlyAt && this.particles.length === 0;
  }

  get #longestLife(): number {
    return Math.ceil(this.plan.life + this.plan.lifeRange) + 1;
  }

  /** A heavy system takes several calls to catch up, and holds up none of them for long. */
  showAt(ms: number): void {
    const wanted = this.#updateAt(ms);
    // A clock that is being set can step back a little. The particles wait for it.
    if (wanted < this.#update - UPDATES_WAITED || wanted - this.#update > this.#longestLife) {
      this.particles = [];
      this.#update = wanted - this.#longestLife;
    }
    const { bounce, wander, regions } = this.plan;
    const cost = 1 + (bounce === null ? 0 : 10) + (wander === 0 ? 0 : 1) + regions.length / 4;
    for (let work = 0; this.#update < wanted && work < MOST_WORK; work += cost * this.particles.length) {
      this.#update++;
      this.particles = this.particles.filter((particle) => this.#move(particle));
      for (let i = 0, births = this.#births(); i < births; i++) this.#bear(i);
    }
  }

  lookOf({ born, age, life }: Particle): Look {
    const share = age / life;
    let from = { ...born, at: 0 };
    for (const to of this.plan.keyframes) {
      if (to.at > share) {
        const part = (share - from.at) / (to.at - from.at);
        return {
          colour: blend(from.colour, to.colour, part),
          transparency: between(from.transparency, to.transparency, part),
          size: between(from.size, to.size, part),
        };
      }
      from = to;
    }
    return from;
  }

  #updateAt(ms: number): number {
    return Math.floor((ms * this.plan.rate) / 1000);
  }

  #births(): number {
    const { pulse, rate } = this.plan;
    const update = this.#update;
    if (this.#onlyAt !== null) return update === this.#onlyAt ? Math.ceil(this.#density) : 0;
    if (pulse > 0 && Math.floor((update * pulse) / rate) === Math.floor(((update - 1) * pulse) / rate))
      return 0;
    return Math.floor(this.#density + chance(this.#seed, update, -1));
  }

  #bear(index: number): void {
    const { plan } = this;
    const seed = hashOf(this.#seed, this.#update - (this.#onlyAt ?? 0), index);
    const draw = (which: number): number => chance(seed, which);
    const life = Math.round(plan.life + (2 * draw(0) - 1) * plan.lifeRange);
    if (life <= 0) return;
    const direction = this.#direction(draw(1));
    const launch = between(plan.launch.least, plan.launch.most, draw(2));
    this.particles.push({
      seed,
      life,
      age: 0,
      x: plan.source.x + (draw(3) - 0.5) * plan.area.w,
      y: plan.source.y + (draw(4) - 0.5) * plan.area.h,
      vx: plan.speed.x + direction.x * launch,
      vy: plan.speed.y + direction.y * launch,
      pull: plan.forces.reduce((sum, force) => ({ x: sum.x + force.x, y: sum.y + force.y }), {
        x: direction.x * plan.acceleration,
        y: direction.y * plan.acceleration,
      }),
      born: {
        colour: plan.randomColour ? blend(plan.colourFrom, plan.colourTo, draw(5)) : plan.colourTo,
        transparency: plan.transparency * (plan.randomTransparency ? draw(6) : 1),
        size: plan.size,
      },
    });
  }

  #direction(fraction: number): Point {
    const { source, target, spread } = this.plan;
    const length = distance(source, target);
    if (length === 0) return heading(fraction * 360);
    const [x, y] = [(target.x - source.x) / length, (target.y - source.y) / length];
    const turn = heading((fraction - 0.5) * spread);
    return { x: x * turn.x - y * turn.y, y: x * turn.y + y * turn.x };
  }

  /** Says whether it lives on. */
  #move(particle: Particle): boolean {
    if (++particle.age >= particle.life) return false;
    const { wander, regions, bounce } = this.plan;
    particle.vx += particle.pull.x;
    particle.vy += particle.pull.y;
    if (wander !== 0) {
      // It follows the change of a drifting velocity, so it meanders and does not speed away.
      const sway = (channel: number): number =>
        drift(particle.seed, particle.age / WANDER_UPDATES, channel) -
        drift(particle.seed, (particle.age - 1) / WANDER_UPDATES, channel);
      particle.vx += sway(1) * wander * WANDER_UPDATES;
      particle.vy += sway(2) * wander * WANDER_UPDATES;
    }
    for (const region of regions) {
      if (!contains(region, particle)) continue;
      particle.vx += region.push.x;
      particle.vy += region.push.y;
    }
    const { x, y, vx, vy } = particle;
    if (bounce !== null && this.#isBlocked(particle, { x: x + vx, y })) particle.vx *= -bounce;
    else particle.x += vx;
    if (bounce !== null && this.#isBlocked(particle, { x: particle.x, y: y + vy })) particle.vy *= -bounce;
    else particle.y += vy;
    return true;
  }
}

function between(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

function blend(from: Rgb, to: Rgb, share: number): Rgb {
  return [between(from[0], to[0], share), between(from[1], to[1], share), between(from[2], to[2], share)];
}
