// What each player sees and hears. Nothing else of the night is sent to them.
import { Arena, distance, middleOf, type Point, SCREEN, type Viewer } from "../../index.ts";
import { isBurning } from "./move.ts";
import { EARSHOT, glowOf, HEARTH_GLOW, seenFrom, sightOf } from "./numbers.ts";
import { isOver } from "./rules.ts";
import {
  areAllies,
  type Bearer,
  type Entrant,
  type LanternsEvent,
  type Night,
  type Spirit,
} from "./state.ts";

/** A shut lantern's bearer shows only in the brightest part of a light. */
const BRIGHT_SHARE = 0.55;

export interface SeenBearer extends Point {
  carried: number;
  state: "open" | "shut" | "dashing" | "dazed";
  /** Whether it has just been spilled, and cannot be again yet. */
  isSafe: boolean;
}

export interface SeenSpirit extends Point {
  /** Whom else it is after is not told, since they may be in the dark. */
  chases: "me" | "another" | null;
}

/** In its lists, what the viewer does not see is `null`. */
export interface NightView extends Pick<Night, "arena" | "plan" | "ticksLeft" | "entrants"> {
  viewer: Viewer;
  /** Whether nothing is hidden, as in a replay or at the end. */
  isWhole: boolean;
  /** The viewer's own figure, which is not among the `bearers`. */
  me: Bearer | null;
  bearers: (SeenBearer | null)[];
  fireflies: (Point | null)[];
  spirits: (SeenSpirit | null)[];
}

export function asSeen(bearer: Bearer): SeenBearer {
  const state = bearer.dazed > 0 ? "dazed" : bearer.dashing > 0 ? "dashing" : bearer.isShut ? "shut" : "open";
  return {
    x: Math.round(bearer.x),
    y: Math.round(bearer.y),
    carried: bearer.isShut ? 0 : bearer.carried,
    state,
    isSafe: bearer.safe > 0,
  };
}

function seenSpirit({ x, y, mood, goal }: Spirit, me: Bearer | undefined): SeenSpirit {
  const prey = me && goal && distance(goal, me) === 0 ? "me" : "another";
  return { x: Math.round(x), y: Math.round(y), chases: mood === "chase" ? prey : null };
}

const seenFirefly = ({ x, y }: Point): Point => ({ x: Math.round(x), y: Math.round(y) });

function isLit(night: Night, place: Point, arena: Arena): boolean {
  const reaches = (light: Point, range: number): boolean => arena.sees(light, place, range * BRIGHT_SHARE);
  return (
    night.bearers.some((bearer) => isBurning(bearer) && reaches(bearer, glowOf(bearer.carried))) ||
    night.entrants.some(({ hearth }) => reaches(middleOf(hearth), HEARTH_GLOW)) ||
    arena.lights.some((light) => reaches(light, light.range))
  );
}

/** Allies always know where each other is. */
export function seesBearer(night: Night, eye: number, other: number): boolean {
  const [me, bearer] = [night.bearers[eye] as Bearer, night.bearers[other] as Bearer];
  const entrant = night.entrants[other] as Entrant;
  if (entrant.hasLeft) return false;
  if (areAllies(night.entrants[eye] as Entrant, entrant)) return true;
  const arena = Arena.of(night.plan);
  if (!bearer.isShut) return arena.sees(me, bearer, seenFrom(bearer.carried, me.isShut));
  return arena.sees(me, bearer, sightOf(me)) && isLit(night, bearer, arena);
}

const eyeOf = ({ entrants }: Night, viewer: Viewer): number =>
  entrants.findIndex(({ seat, hasLeft }) => seat === viewer && !hasLeft);

function viewWith(
  night: Night,
  viewer: Viewer,
  sees: { bearer(index: number): boolean; place(place: Point): boolean },
): NightView {
  const { arena, plan, ticksLeft, entrants } = night;
  const me = night.bearers[eyeOf(night, viewer)];
  return {
    arena,
    plan,
    ticksLeft,
    entrants,
    viewer,
    isWhole: false,
    me: null,
    bearers: night.bearers.map((bearer, i) => (sees.bearer(i) ? asSeen(bearer) : null)),
    fireflies: night.fireflies.map((firefly) =>
      firefly && sees.place(firefly) ? seenFirefly(firefly) : null,
    ),
    spirits: night.spirits.map((spirit) => (sees.place(spirit) ? seenSpirit(spirit, me) : null)),
  };
}

export function wholeView(night: Night, viewer: Viewer = null): NightView {
  const view = viewWith(night, viewer, { bearer: (i) => !night.entrants[i]?.hasLeft, place: () => true });
  view.isWhole = true;
  return view;
}

/** On one picture for all, whatever shines is seen. So whoever shuts their lantern is hidden even from themselves. */
function screenView(night: Night): NightView {
  const shows = (i: number): boolean => {
    const bearer = night.bearers[i] as Bearer;
    return !night.entrants[i]?.hasLeft && (!bearer.isShut || isLit(night, bearer, Arena.of(night.plan)));
  };
  return viewWith(night, SCREEN, { bearer: shows, place: () => true });
}

/** A spectator sees only the scores, so that watching is no way round the dark. */
export function view(night: Night, viewer: Viewer): NightView {
  if (isOver(night)) return wholeView(night, viewer);
  if (viewer === SCREEN) return screenView(night);
  const eye = eyeOf(night, viewer);
  const me = night.bearers[eye];
  if (!me) return viewWith(night, viewer, { bearer: () => false, place: () => false });
  const [arena, sight] = [Arena.of(night.plan), sightOf(me)];
  const seen = viewWith(night, viewer, {
    bearer: (i) => i !== eye && seesBearer(night, eye, i),
    place: (place) => arena.sees(me, place, sight),
  });
  seen.me = me;
  return seen;
}

/** Everybody learns of a delivery. What happens out of sight is only heard, and only roughly where. */
export function reveal(event: LanternsEvent, night: Night, viewer: Viewer): LanternsEvent | null {
  if (event.type === "banked" || viewer === SCREEN) return event;
  const eye = eyeOf(night, viewer);
  const me = night.bearers[eye];
  if (!me) return null;
  const isSeen = (seat: unknown): boolean => {
    const index = night.entrants.findIndex((entrant) => entrant.seat === seat);
    return index >= 0 && seesBearer(night, eye, index);
  };
  if (isSeen(event.seat))
    return event.type === "spilled" && event.by !== "spirit" && !isSeen(event.by)
      ? { ...event, by: null }
      : event;

  const blurred = (at: number): number => (Math.floor(at / EARSHOT.blur) + 0.5) * EARSHOT.blur;
  const place = { x: blurred(event.x), y: blurred(event.y) };
  if (distance(me, place) > EARSHOT.range) return null;
  return event.type === "dashed"
    ? { type: "dashed", seat: null, ...place }
    : { type: "spilled", seat: null, by: null, count: null, ...place };
}
