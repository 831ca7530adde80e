// The picture and the controls. Nothing here can change the game.
import "./play.css";
import { announce, Joypad, nameOf, Rematch, type RoomProps, seatStyle, usePicture } from "parea/client";
import { useEffect } from "preact/hooks";
import type game from "./rules.ts";
import { COURT, PADDLE } from "./rules.ts";

type Room = RoomProps<typeof game>;

/** The page of a match, for players, spectators and replays. */
export function Play(room: Room) {
  const { session, facts } = room;
  const winner = facts.outcome?.scores.toSorted((a, b) => b.score - a.score)[0];
  useEffect(
    () =>
      session.listen({
        event: ({ type, seat }) => type === "scored" && announce(`${nameOf(facts, seat)} scores.`),
      }),
    [session],
  );

  return (
    <>
      <div class="court">
        <Court {...room} />
        {session.seat !== null && !winner && (
          <Joypad onChange={({ y }) => session.steer({ y: Math.round(y) })} />
        )}
      </div>
      {winner && (
        <section class="ending stack tight">
          <h2>{nameOf(facts, winner.seat)} wins!</h2>
          <Rematch {...room} />
        </section>
      )}
    </>
  );
}

function Court({ session, facts }: Room) {
  // It is drawn again for every frame: your own paddle is where you have just put it, and the rest glides.
  const { paddles, ball } = usePicture(session);
  return (
    <svg
      viewBox={`-2 -16 ${COURT.width + 4} ${COURT.height + 18}`}
      role="img"
      aria-label="Two paddles and a ball"
    >
      <rect class="floor" width={COURT.width} height={COURT.height} rx={2} />
      <path class="net" d={`M${COURT.width / 2} 0v${COURT.height}`} />
      {paddles.map(({ seat, x, y, points }, side) => (
        <g key={seat} class="paddle" style={seatStyle(seat)}>
          <text x={side * COURT.width} y={-5} text-anchor={side === 0 ? "start" : "end"}>
            {seat === session.seat ? "You" : nameOf(facts, seat).slice(0, 10)}: {points}
          </text>
          <rect x={x - 1.5} y={y - PADDLE.reach} width={3} height={2 * PADDLE.reach} rx={1.5} />
        </g>
      ))}
      <circle class="ball" cx={ball.x} cy={ball.y} r={2} />
    </svg>
  );
}
