import {
  Arena,
  type Box,
  contains,
  distance,
  grown,
  hypot,
  type Inputs,
  middleOf,
  type Outcome,
  type Point,
  type Random,
  roam,
  type Seat,
  type Tick,
} from "../../index.ts";
import { type LanternsInput, USUAL_MINUTES } from "./config.ts";
import { hatch, moveFireflies, release } from "./fireflies.ts";
import { isBurning, move } from "./move.ts";
import { DASH, ESCAPE_EVERY, glowOf, HEARTH_GLOW, HIT, LAST_CALL, spillOf, SPIRITS } from "./numbers.ts";
import {
  areAllies,
  type Bearer,
  type Entrant,
  type LanternsEvent,
  type Night,
  type Spirit,
} from "./state.ts";

/** Where each bearer stood. */
export type Places = Point[];
type NightTick = Tick<LanternsEvent, Places>;

/** One player, with all that the rules need of them. */
interface Someone {
  index: number;
  entrant: Entrant;
  bearer: Night["bearers"][number];
}

function playersOf({ entrants, bearers }: Night): Someone[] {
  const all = entrants.map((entrant, index) => ({
    index,
    entrant,
    bearer: bearers[index] as Someone["bearer"],
  }));
  return all.filter(({ entrant }) => !entrant.hasLeft);
}

const placeOf = ({ x, y }: Point): Point => ({ x: Math.round(x), y: Math.round(y) });

export function placesIn({ bearers }: Night): Places {
  return bearers.map(placeOf);
}

export function step(night: Night, inputs: Inputs<LanternsInput>, tick: NightTick): void {
  const arena = Arena.of(night.plan);
  const players = playersOf(night);
  const random = (): Random => tick.random();
  night.ticksLeft--;

  for (const { entrant, bearer } of players) {
    move(bearer, inputs.of(entrant.seat), arena);
    if (bearer.dashing === DASH.lasts) tick.emit({ type: "dashed", seat: entrant.seat, ...placeOf(bearer) });
  }
  // All hits are found before any is dealt, so two who dash into each other both spill.
  const exposed = players.filter((player) => isExposed(night, player));
  const hits = players.flatMap((dasher) =>
    victimsOf(dasher, exposed, arena, tick).map((victim) => ({ dasher, victim })),
  );
  for (const { dasher, victim } of hits) hit(night, victim, dasher, tick);
  for (const [i, spirit] of night.spirits.entries())
    haunt(night, spirit, arena.marks("spirit")[i] as Box, exposed, tick);
  for (const player of players) {
    letOneSlip(night, player, random);
    bank(night, player, tick);
  }
  moveFireflies(night, arena, random);
  hatch(night, arena, random);
}

function isExposed({ entrants }: Night, { entrant, bearer }: Someone): boolean {
  const isHome = (other: Entrant): boolean =>
    areAllies(other, entrant) && distance(middleOf(other.hearth), bearer) <= HEARTH_GLOW;
  return bearer.carried > 0 && bearer.safe === 0 && !entrants.some(isHome);
}

/** A dash hits the carriers that it passes, judged by where they were on the dasher's screen. */
function victimsOf(dasher: Someone, exposed: Someone[], arena: Arena, tick: NightTick): Someone[] {
  if (dasher.bearer.dashing === 0) return [];
  const places = tick.asSeenBy(dasher.entrant.seat);
  return exposed.filter(
    ({ index, entrant, bearer }) =>
      !areAllies(entrant, dasher.entrant) && arena.sees(dasher.bearer, places[index] ?? bearer, DASH.reach),
  );
}

function ahead(from: Point, [x, y]: Bearer["facing"]): Point {
  const share = DASH.knocks / hypot(x, y);
  return { x: from.x + x * share, y: from.y + y * share };
}

/** With no dasher, it is a spirit's doing. */
function hit(night: Night, { entrant, bearer }: Someone, dasher: Someone | null, tick: NightTick): void {
  if (bearer.safe > 0) return;
  const [count, by] = [spillOf(bearer.carried), dasher?.entrant.seat ?? ("spirit" as const)];
  tick.emit({ type: "spilled", seat: entrant.seat, by, count, ...placeOf(bearer) });
  release(night, bearer, count, dasher ? ahead(bearer, dasher.bearer.facing) : bearer, tick.random());
  Object.assign(bearer, { ...HIT, dashing: 0, isShut: false } satisfies Partial<Bearer>);
}

/** A spirit chases the light of a well-filled lantern. Once it has put one out, it drifts home and is harmless for a while. */
function haunt(night: Night, spirit: Spirit, home: Box, exposed: Someone[], tick: NightTick): void {
  if (spirit.resting > 0) spirit.resting--;
  const lit = exposed.filter(
    ({ bearer }) => spirit.resting === 0 && isBurning(bearer) && bearer.carried >= SPIRITS.leastLoad,
  );
  const lures = lit.map(({ bearer: { x, y, carried } }) => ({ x, y, range: glowOf(carried) }));
  const nature = {
    speed: SPIRITS.speed,
    chasingSpeed: SPIRITS.chasingSpeed,
    home: { ...middleOf(home), range: SPIRITS.roams },
  };
  roam(spirit, Arena.of(night.plan), nature, lures, () => tick.random());

  const caught = lit.find(({ bearer }) => bearer.dashing === 0 && distance(bearer, spirit) <= SPIRITS.reach);
  if (!caught) return;
  hit(night, caught, null, tick);
  Object.assign(spirit, {
    resting: SPIRITS.rests,
    mood: "wander",
    goal: middleOf(home),
  } satisfies Partial<Spirit>);
}

/** Hiding has a price. The count goes on from one hiding to the next, so blinking does not get round it. */
function letOneSlip(night: Night, { bearer }: Someone, random: () => Random): void {
  if (bearer.carried === 0) bearer.stuffy = 0;
  if (bearer.carried === 0 || !bearer.isShut || ++bearer.stuffy < ESCAPE_EVERY) return;
  bearer.stuffy = 0;
  release(night, bearer, 1, bearer, random());
}

function bank(night: Night, { entrant, bearer }: Someone, tick: NightTick): void {
  if (bearer.carried === 0) return;
  const home = night.entrants.find(
    (other) => areAllies(other, entrant) && contains(grown(other.hearth, 4), bearer),
  );
  if (!home) return;
  const points = bearer.carried * (night.ticksLeft < LAST_CALL ? 2 : 1);
  entrant.points += points;
  night.hatching += bearer.carried;
  bearer.carried = 0;
  tick.emit({ type: "banked", seat: entrant.seat, points, ...placeOf(middleOf(home.hearth)) });
}

/** What they carried goes back to the swarms, and their lantern goes out for good. */
export function leave(night: Night, seat: Seat): void {
  const player = playersOf(night).find(({ entrant }) => entrant.seat === seat);
  if (!player) return;
  player.entrant.hasLeft = true;
  night.hatching += player.bearer.carried;
  Object.assign(player.bearer, { carried: 0, isShut: true } satisfies Partial<Bearer>);
}

/** A team's players all have the team's points. */
export function scoreOf(entrants: readonly Entrant[], entrant: Entrant): number {
  return entrants.reduce((sum, other) => sum + (areAllies(other, entrant) ? other.points : 0), 0);
}

export function isOver({ entrants, ticksLeft }: Pick<Night, "entrants" | "ticksLeft">): boolean {
  const first = entrants.find(({ hasLeft }) => !hasLeft);
  return ticksLeft <= 0 || !first || entrants.every((other) => other.hasLeft || areAllies(other, first));
}

/** Whoever has left comes last. A night that leaving has cut short is not ranked. */
export function outcome(night: Night): Outcome | null {
  if (!isOver(night)) return null;
  const { entrants, ticksLeft, minutes } = night;
  return {
    result: ticksLeft > 0 ? "walkover" : "dawn",
    scores: entrants.map((entrant) => ({
      seat: entrant.seat,
      score: entrant.hasLeft ? -1 : scoreOf(entrants, entrant),
      ...(entrant.team !== null && { team: entrant.team }),
    })),
    ranked: ticksLeft === 0 && minutes === USUAL_MINUTES,
  };
}
