// A bot has a player's view and no more. What it knows besides, it remembers having seen.
import { Arena, distance, middleOf, type Point, type Random, type Seat, type Strength } from "../../index.ts";
import { FULL_PUSH, type LanternsInput } from "./config.ts";
import { DASH, LAST_CALL, speedOf, SPIRITS, TICK_RATE } from "./numbers.ts";
import type { NightView, SeenBearer } from "./sight.ts";
import { areAllies, type Bearer, type Entrant, nearest, pointIn, swarmsOf } from "./state.ts";

export interface Temper {
  /** Ticks between two thoughts. */
  reaction: number;
  /** How far it pushes the stick. */
  haste: number;
  /** It goes home with this many. */
  greed: number;
  /** It goes after a rival who carries at least this many. */
  envy: number;
  dashes: boolean;
  shutters: boolean;
}

export const TEMPERS: Record<Strength, Temper> = {
  weak: { reaction: 12, haste: 0.75, greed: 3, envy: 5, dashes: true, shutters: false },
  fair: { reaction: 7, haste: 1, greed: 5, envy: 3, dashes: true, shutters: false },
  strong: { reaction: 3, haste: 1, greed: 7, envy: 4, dashes: true, shutters: true },
};

/** How long it goes on after a rival who has vanished. */
const PURSUIT = 12;
/** A carrier who is further off is not worth the walk. */
const STALKING = 70;

export interface Memory {
  input: LanternsInput;
  thinksAt: number;
  /** The carrier that it last saw, and when. */
  prey: SeenBearer & { index: number; seenAt: number };
  /** Where it is going to look for fireflies. */
  goal: Point;
  /** When it last found each swarm empty. */
  foundEmpty: Record<number, number>;
}

/** All that one thought goes by. `now` rises by one a tick. */
interface Situation {
  view: NightView;
  me: Bearer;
  arena: Arena;
  temper: Temper;
  memory: Partial<Memory>;
  random: Random;
  now: number;
  home: Point;
  rivals: (SeenBearer & { index: number })[];
}

interface Plan {
  to: Point;
  dash?: boolean;
  shutter?: boolean;
}

const STILL: LanternsInput = { x: 0, y: 0, dash: 0, shutter: 0 };

export function botWith(
  temper: Temper,
  view: NightView,
  seat: Seat,
  random: Random,
  memory: Partial<Memory>,
): LanternsInput {
  const { me, entrants } = view;
  const now = -view.ticksLeft;
  if (!me) return STILL;
  if (memory.input && now < (memory.thinksAt ?? now)) return memory.input;

  const own = entrants.find((entrant) => entrant.seat === seat) as Entrant;
  const hearths = entrants.filter((other) => areAllies(other, own)).map(({ hearth }) => middleOf(hearth));
  const rivals = view.bearers.flatMap((bearer, index) =>
    bearer && !areAllies(entrants[index] as Entrant, own) ? { ...bearer, index } : [],
  );
  const arena = Arena.of(view.plan);
  const situation = {
    view,
    me,
    arena,
    temper,
    memory,
    random,
    now,
    home: nearest(hearths, me) as Point,
    rivals,
  };
  const { to, dash, shutter } = hunt(situation) ?? goHome(situation) ?? gather(situation);

  const push = arena.toward(me, to);
  const [x, y] = [push.x, push.y].map((part) => Math.round(part * FULL_PUSH * temper.haste)) as [
    number,
    number,
  ];
  const isHiding = temper.shutters && (shutter === true || isHaunted(situation));
  memory.thinksAt = now + temper.reaction;
  return (memory.input = { x, y, dash: Number(temper.dashes && dash === true), shutter: Number(isHiding) });
}

function isHaunted({ view, me }: Situation): boolean {
  return (
    me.carried >= SPIRITS.leastLoad &&
    view.spirits.some((spirit) => spirit && distance(spirit, me) < (spirit.chases ? 22 : 16))
  );
}

/** It creeps up on a rich carrier, and dashes at where they will be. */
function hunt({ me, arena, temper, memory, now, rivals }: Situation): Plan | null {
  const before = memory.prey;
  const seen = nearest(
    rivals.filter(({ carried, isSafe }) => !isSafe && carried >= temper.envy + me.carried),
    me,
  );
  if (seen) memory.prey = { ...seen, seenAt: now };
  else if (!before || now - before.seenAt > PURSUIT || rivals.some(({ index }) => index === before.index))
    delete memory.prey;
  const { prey } = memory;
  if (!prey || !temper.dashes || me.recharge > 0 || distance(me, prey) > STALKING) return null;

  const far = distance(me, prey);
  const ticks = seen && before?.index === seen.index ? far / DASH.speed / (now - before.seenAt) : 0;
  const to = {
    x: prey.x + (prey.x - (before?.x ?? 0)) * ticks,
    y: prey.y + (prey.y - (before?.y ?? 0)) * ticks,
  };
  const isInReach = distance(me, to) < DASH.speed * DASH.lasts && arena.cast(me, to) === null;
  return { to, dash: isInReach, shutter: me.carried === 0 };
}

/** With a full lantern, or with any at all when dawn is near. Just before the last call it waits for the double points. */
function goHome({ view, me, arena, temper, home, rivals }: Situation): Plan | null {
  if (me.carried === 0) return null;
  const ticksAway = arena.wayLength(me, home) / speedOf(me.carried);
  const isLate = view.ticksLeft < ticksAway + TICK_RATE;
  const untilDouble = view.ticksLeft - LAST_CALL - ticksAway;
  const isWorthWaiting = temper.shutters && untilDouble > 0 && untilDouble < 3 * TICK_RATE;
  const isOnTheWay =
    ticksAway < 15 || (me.carried >= temper.greed - 2 && view.fireflies.every((firefly) => !firefly));
  if (!isLate && (isWorthWaiting || (me.carried < temper.greed && !isOnTheWay))) return null;
  const isThreatened = rivals.some((rival) => rival.carried < me.carried && distance(rival, me) < 70);
  return {
    to: home,
    dash: temper.greed > 3 && ticksAway > 15 && arena.cast(me, home) === null,
    shutter: isThreatened,
  };
}

function gather({ view, me, arena, memory, random, now }: Situation): Plan {
  const firefly = nearest(
    view.fireflies.filter((each) => each !== null),
    me,
  );
  if (firefly) {
    delete memory.goal;
    return { to: firefly };
  }
  if (memory.goal && distance(me, memory.goal) > 12 && arena.wayLength(me, memory.goal) < Infinity)
    return { to: memory.goal };

  const empty = (memory.foundEmpty ??= {});
  const swarms = swarmsOf(arena).map((box, index) => {
    const far = distance(me, middleOf(box));
    if (far < 60) empty[index] = now;
    const sinceEmpty = Math.min(now - (empty[index] ?? -Infinity), 10 * TICK_RATE);
    return { box, appeal: (sinceEmpty * box.w) / (far + 100) + random.fraction() * 20 };
  });
  const { box } = swarms.reduce((best, swarm) => (swarm.appeal > best.appeal ? swarm : best));
  const goal = pointIn(box, random);
  return { to: (memory.goal = arena.isFree(goal) ? goal : middleOf(box)) };
}
