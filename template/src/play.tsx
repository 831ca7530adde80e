import "./play.css";
import { nameOf, notify, placeStyle, Rematch, type RoomProps, seatStyle, useKeys } from "parea/client";
import { Stage } from "parea/engine";
import { useEffect, useState } from "preact/hooks";
import { DEEP_SLEEP, type Event, LIGHT_SLEEP, thiefOf, type View, winnerOf } from "./rules.ts";
import { Lair, placeOf } from "./scene.ts";

/** The page of a match, for players, spectators and replays. It is drawn again whenever the view changes. */
export function Play(room: RoomProps<View, Event>) {
  const { session, facts } = room;
  const view = session.watch();
  const [thief, winner] = [thiefOf(view), winnerOf(view)];
  const isMine = thief?.seat === session.seat && !winner;
  const name = (seat: number) => (seat === session.seat ? "You" : nameOf(session.facts.peek(), seat));
  const [news, setNews] = useState(`The first to ${view.goal} gold wins.`);
  const tell = (event: Event) => {
    if (event.type === "stole") setNews(`${name(event.seat)} rolled ${event.gold}.`);
    if (event.type === "burnt") setNews((roll) => `${roll} The dragon wakes, and takes ${-event.gold} gold!`);
  };
  useEffect(() => session.listen({ event: tell }), []);
  const act = (type: "steal" | "pass") => async () => {
    const answer = await session.act({ type, turn: view.turn });
    if (typeof answer !== "number") notify(answer.message);
  };
  useKeys(isMine ? { s: act("steal"), p: act("pass") } : {});

  return (
    <>
      <Stage scene={() => new Lair(room)} label="Thieves before a dragon that sleeps on its gold">
        {view.thieves.map(({ seat, gold }, i) => (
          <p class="purse" style={{ ...seatStyle(seat), ...placeStyle(placeOf(i, view.thieves.length)) }}>
            <bdi>{name(seat)}</bdi> <b>{gold}</b>
          </p>
        ))}
      </Stage>
      {winner ? (
        <section class="controls stack tight">
          <h2>{nameOf(facts, winner.seat)} wins!</h2>
          <Rematch {...room} />
        </section>
      ) : (
        <section class="controls stack tight">
          <p role="status">
            {news} <b>{isMine ? "Your turn." : thief && `${name(thief.seat)}'s turn.`}</b>
          </p>
          <label class="row">
            <b>Noise {view.noise}</b>
            <meter max={DEEP_SLEEP} low={LIGHT_SLEEP - 6} high={LIGHT_SLEEP} optimum={0} value={view.noise} />
          </label>
          <div class="row" hidden={session.seat === null}>
            <button class="primary grow" aria-disabled={!isMine} onClick={act("steal")}>
              Steal <kbd>S</kbd>
            </button>
            <button class="grow" aria-disabled={!isMine || view.roll === 0} onClick={act("pass")}>
              Pass <kbd>P</kbd>
            </button>
          </div>
          <small class="soft">
            Steal {view.goal} gold to win. Each coin makes noise. The dragon wakes somewhere from{" "}
            {LIGHT_SLEEP} to {DEEP_SLEEP}, and takes half that thief's gold. Roll at least once, then pass the
            risk on.
          </small>
        </section>
      )}
    </>
  );
}
