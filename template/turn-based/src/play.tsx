// The page around the scene. Words, buttons and keys are HTML, so that keyboards and screen readers work.
import "./play.css";
import type { Seat } from "parea";
import { nameOf, notify, placeStyle, Rematch, type RoomProps, seatStyle, useKeys } from "parea/client";
import { Stage } from "parea/engine";
import { useEffect, useState } from "preact/hooks";
import type game from "./rules.ts";
import type { Action } from "./rules.ts";
import { Lair, placeOf } from "./scene.ts";
import { activeThief, DEEP_SLEEP, hasRolled, LIGHT_SLEEP, RISKY_NOISE, winnerOf } from "./state.ts";
import type { Event, Thief, View } from "./state.ts";

type Room = RoomProps<typeof game>;

/** The page of a match, for players, spectators and replays. */
export function Play(room: Room) {
  // `watch` gives the view, and draws this component again whenever it changes.
  const view = room.session.watch();
  const winner = winnerOf(view);
  const news = useNews(room);

  return (
    <>
      <Stage scene={() => new Lair(room)} label="Thieves before a dragon that sleeps on its gold">
        {view.thieves.map((thief) => (
          <Purse key={thief.seat} room={room} thief={thief} />
        ))}
      </Stage>
      {winner ? (
        <section class="controls stack tight">
          <h2>{nameOf(room.facts, winner.seat)} wins!</h2>
          <Rematch {...room} />
        </section>
      ) : (
        <section class="controls stack tight">
          <p role="status">
            {news} <b>{whoseTurn(room)}</b>
          </p>
          <NoiseMeter noise={view.noise} />
          <Buttons {...room} />
          <HowToPlay goal={view.goal} />
        </section>
      )}
    </>
  );
}

/** When this turns true, the player's phone buzzes, and a hidden tab's title says so. */
export function isTurn(view: View, seat: Seat) {
  return activeThief(view)?.seat === seat;
}

/** A thief's name and gold. `placeStyle` holds it to a point of the scene, at any size of screen. */
function Purse({ room, thief }: { room: Room; thief: Thief }) {
  const place = placeOf(room.session.watch(), thief);
  return (
    <p class="purse" style={{ ...seatStyle(thief.seat), ...placeStyle(place) }}>
      <bdi>{nameOrYou(room, thief.seat)}</bdi> <b>{thief.gold}</b>
    </p>
  );
}

function NoiseMeter({ noise }: { noise: number }) {
  return (
    <label class="row">
      <b>Noise {noise}</b>
      <meter max={DEEP_SLEEP} low={RISKY_NOISE} high={LIGHT_SLEEP} optimum={0} value={noise} />
    </label>
  );
}

function Buttons({ session }: Room) {
  const view = session.watch();
  const isMyTurn = session.seat !== null && isTurn(view, session.seat);

  /** The server decides. It answers with the move's number, or with why the rules turned it down. */
  async function act(type: Action["type"]) {
    const answer = await session.act({ type, turn: view.turn });
    if (typeof answer !== "number") notify(answer.message);
  }

  const keys = {
    s: () => act("steal"),
    p: () => act("pass"),
  };
  useKeys(isMyTurn ? keys : {});

  // A `disabled` button would lose the keyboard's focus at the end of each turn. A spectator has no seat.
  return (
    <div class="row" hidden={session.seat === null}>
      <button class="primary grow" aria-disabled={!isMyTurn} onClick={() => act("steal")}>
        Steal <kbd>S</kbd>
      </button>
      <button class="grow" aria-disabled={!isMyTurn || !hasRolled(view)} onClick={() => act("pass")}>
        Pass <kbd>P</kbd>
      </button>
    </div>
  );
}

function HowToPlay({ goal }: { goal: number }) {
  return (
    <small class="soft">
      Steal {goal} gold to win. Each coin makes noise. The dragon wakes somewhere from {LIGHT_SLEEP} to{" "}
      {DEEP_SLEEP}, and takes half that thief's gold. Roll at least once, then pass the risk on.
    </small>
  );
}

/** The last roll, in words. The view says only how things stand, so this listens to the events. */
function useNews(room: Room): string {
  const [news, setNews] = useState(`The first to ${room.session.view.goal} gold wins.`);

  function tell(event: Event) {
    if (event.type === "stole") setNews(`${nameOrYou(room, event.seat)} rolled ${event.gold}.`);
    if (event.type === "burnt") setNews((roll) => `${roll} The dragon wakes, and takes ${event.gold} gold!`);
  }
  useEffect(() => room.session.listen({ event: tell }), [room.session]);

  return news;
}

function whoseTurn(room: Room): string {
  const thief = activeThief(room.session.view);
  if (!thief) return "";
  return thief.seat === room.session.seat ? "Your turn." : `${nameOrYou(room, thief.seat)}'s turn.`;
}

function nameOrYou({ session }: Room, seat: Seat): string {
  return seat === session.seat ? "You" : nameOf(session.facts.value, seat);
}
