import { Arena, distance, heading, middleOf, type Point, type Random } from "../../index.ts";
import { isBurning } from "./move.ts";
import { FIREFLIES, glowOf } from "./numbers.ts";
import { type Bearer, type Firefly, nearest, newFirefly, type Night, pointIn, swarmsOf } from "./state.ts";

/** They come from within this share of a lantern's light. */
const LURING_SHARE = 0.6;

/** They fly over walls. Their places are whole eighths, as a walker's are. */
function fly(firefly: Firefly, to: Point, speed: number): void {
  const share = Math.min(1, speed / (distance(firefly, to) || 1));
  firefly.x += Math.round((to.x - firefly.x) * share * 8) / 8;
  firefly.y += Math.round((to.y - firefly.y) * share * 8) / 8;
}

function lures(lantern: Bearer, firefly: Firefly, arena: Arena): boolean {
  return arena.sees(lantern, firefly, glowOf(lantern.carried) * LURING_SHARE);
}

/** A firefly comes to the nearest open lantern that it sees, unless that has just been spilled. Otherwise it drifts about the nearest swarm. */
export function moveFireflies(night: Night, arena: Arena, random: () => Random): void {
  const lanterns = night.bearers.filter((bearer) => isBurning(bearer) && bearer.safe === 0);
  for (const [i, firefly] of night.fireflies.entries()) {
    if (!firefly) continue;
    if (firefly.shy > 0) {
      firefly.shy--;
      fly(firefly, firefly.goal, FIREFLIES.scattering);
      continue;
    }
    const lantern = nearest(
      lanterns.filter((each) => lures(each, firefly, arena)),
      firefly,
    );
    if (!lantern) {
      drift(firefly, arena, random);
    } else if (distance(lantern, firefly) > FIREFLIES.caughtWithin) {
      fly(firefly, lantern, FIREFLIES.drawn);
    } else {
      night.fireflies[i] = null;
      lantern.carried++;
    }
  }
}

function drift(firefly: Firefly, arena: Arena, random: () => Random): void {
  fly(firefly, firefly.goal, FIREFLIES.drift);
  if (distance(firefly, firefly.goal) > 1) return;
  const swarm = nearest(
    swarmsOf(arena).map((box) => ({ ...middleOf(box), box })),
    firefly,
  );
  if (swarm) firefly.goal = pointIn(swarm.box, random());
}

/** Those that have been brought home hatch again in the swarms, one by one. */
export function hatch(night: Night, arena: Arena, random: () => Random): void {
  if (night.hatching === 0 || night.ticksLeft % FIREFLIES.hatchEvery !== 0) return;
  night.hatching--;
  night.fireflies[night.fireflies.indexOf(null)] = newFirefly(arena, random());
}

/** Lets some of a bearer's fireflies go, to scatter about a place. */
export function release(night: Night, bearer: Bearer, count: number, about: Point, random: Random): void {
  const arena = Arena.of(night.plan);
  for (let i = 0; i < count; i++) {
    const [way, far] = [heading(random.below(360)), random.between(12, 28)];
    const goal = arena.inside({
      x: Math.round(about.x + way.x * far),
      y: Math.round(about.y + way.y * far),
    });
    night.fireflies[night.fireflies.indexOf(null)] = { x: bearer.x, y: bearer.y, goal, shy: FIREFLIES.shy };
  }
  bearer.carried -= count;
}
