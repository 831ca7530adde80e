import type { JSX } from "preact";
import { clockText } from "../../../shared/index.ts";
import { TICK_RATE } from "../../../shared/games/lanterns/numbers.ts";
import { contentUrl } from "../../engine/index.ts";
import { Icon, nameOf } from "../../index.ts";
import { isLastCall } from "./moments.ts";
import { sideName, standingsOf } from "./result.ts";
import { type LanternsProps, useSeen } from "./room.ts";
import { sideStyle, signed } from "./sides.ts";

/** The others are in the list of players. */
const LEADERS_SHOWN = 3;
const SHUT_FRAME = 4;

export function Clock({ session }: LanternsProps): JSX.Element {
  const seconds = useSeen(session, ({ ticksLeft }) => Math.ceil(ticksLeft / TICK_RATE));
  const isDouble = useSeen(session, isLastCall);
  return (
    <div class={isDouble ? "night-clock double" : "night-clock"}>
      <span role="timer" aria-label="Time to dawn">
        {clockText(seconds * 1000)}
      </span>
      {isDouble && <small>Double points</small>}
    </div>
  );
}

export function Load({ session }: LanternsProps): JSX.Element | null {
  const carried = useSeen(session, ({ me }) => me?.carried);
  const isShut = useSeen(session, ({ me }) => me?.isShut);
  if (carried === undefined) return null;
  return (
    <p class={carried > 0 ? "night-load lit" : "night-load"}>
      <img src={contentUrl(`AnimatedSprites/lantern/${isShut ? SHUT_FRAME : 0}.png`)} alt="" />
      <span class="unseen">You carry </span>
      <b key={carried}>{carried}</b>
    </p>
  );
}

export function Scores({ session, facts }: LanternsProps): JSX.Element {
  const entrants = useSeen(session, (view) => view.entrants);
  const viewer = useSeen(session, (view) => view.viewer);
  const standings = standingsOf(entrants);
  return (
    <ol class="night-scores" aria-label="Scores">
      {standings.map((side, i) => {
        const [first] = side.members;
        const isOwn = side.members.some(({ seat }) => seat === viewer);
        if (i >= LEADERS_SHOWN && !isOwn && standings.length > LEADERS_SHOWN + 1) return null;
        return (
          <li key={first.seat} class={isOwn ? "own" : undefined} style={sideStyle(first)}>
            {side.place === 1 && side.points > 0 && <Icon name="crown" label="Leading" />}
            <bdi>{signed(first, first.team ?? sideName(side, (seat) => nameOf(facts, seat)))}</bdi>
            <b key={side.points}>{side.hasLeft ? "left" : side.points}</b>
          </li>
        );
      })}
    </ol>
  );
}
