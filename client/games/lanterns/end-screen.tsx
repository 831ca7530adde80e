import type { JSX } from "preact";
import type { Seat } from "../../../shared/index.ts";
import type { Entrant } from "../../../shared/games/lanterns/state.ts";
import { Icon, nameOf, Rematch } from "../../index.ts";
import { resultOf, type Side, sideName, standingsOf, whyUnranked } from "./result.ts";
import type { LanternsProps } from "./room.ts";
import { sideStyle, signed } from "./sides.ts";

export function EndScreen(room: LanternsProps): JSX.Element {
  const { session, facts } = room;
  const view = session.watch();
  const named = (seat: Seat): string => nameOf(facts, seat);
  const { title, line, isWon } = resultOf(view, session.seat, named);
  return (
    <section class={isWon ? "dawn card stack won" : "dawn card stack"} aria-label="Result">
      <div role="status">
        <h2>
          <bdi>{title}</bdi>
        </h2>
        <p class="soft">{line}</p>
      </div>
      <Standings entrants={view.entrants} named={named} />
      <Rematch {...room} unranked={whyUnranked(view, facts.config.minutes)} />
    </section>
  );
}

export function Standings({
  entrants,
  named,
}: {
  entrants: Entrant[];
  named: (seat: Seat) => string;
}): JSX.Element {
  const standings = standingsOf(entrants);
  const most = Math.max(1, ...standings.map(({ points }) => points));
  return (
    <ol class="night-standings stack tight" aria-label="Standings" tabIndex={0}>
      {standings.map((side) => (
        <Standing key={side.members[0].seat} side={side} most={most} named={named} />
      ))}
    </ol>
  );
}

function Standing(props: { side: Side; most: number; named: (seat: Seat) => string }): JSX.Element {
  const { side, most, named } = props;
  const { members, place, points, hasLeft } = side;
  const [first] = members;
  return (
    <li style={{ ...sideStyle(first), "--share": hasLeft ? 0 : points / most }}>
      <span class="place">
        {place === 1 && points > 0 && !hasLeft ? <Icon name="crown" label="First" /> : place}
      </span>
      <bdi>{signed(first, sideName(side, named))}</bdi>
      <strong>{hasLeft ? "left" : points}</strong>
      <i />
      {first.team && (
        <small class="soft">
          {members.map((member, i) => (
            <>
              {i > 0 && " · "}
              <bdi>{named(member.seat)}</bdi>: {member.hasLeft ? "left" : member.points}
            </>
          ))}
        </small>
      )}
    </li>
  );
}
