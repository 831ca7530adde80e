import type { JSX } from "preact";
import { counted } from "../../../shared/core/text.ts";
import { startWhenReady } from "../../net/start.ts";
import { useFocusHome } from "../focus.ts";
import { useTask } from "../hooks.ts";
import { Icon } from "../icon.tsx";
import { ErrorText } from "../notice.tsx";
import { OriginNote } from "./origin-note.tsx";
import { AddBot } from "./players.tsx";
import { AccessSwitches } from "./room-controls.tsx";
import { isLeader, type RoomProps } from "./room-props.ts";
import { nameOf, SeatName } from "./seat-name.tsx";

/** In place of the settings, for a match from a replay: who takes whose part. */
export function OldSeats(room: RoomProps): JSX.Element {
  const { from, seats, summary, leader } = room.facts;
  const oldSeats = from?.seats ?? [];
  const newcomers = seats.filter(({ seat }) => !oldSeats.some((old) => old.seat === seat));
  return (
    <section ref={useFocusHome()} class="card stack setup" aria-label="Seats to take" tabIndex={-1}>
      <h2>Play from here</h2>
      {summary && <p>{summary}</p>}
      {from && <OriginNote from={from} />}
      <dl class="old-seats">
        {oldSeats.map(({ seat, name }) => {
          const holder = seats.find((other) => other.seat === seat);
          return (
            <div key={seat}>
              <dt>
                <bdi>{name}</bdi>'s place
              </dt>
              <dd>
                {holder ? <SeatName seat={seat} name={holder.name} /> : "Empty: it leaves at the start"}
              </dd>
            </div>
          );
        })}
        {newcomers.map(({ seat, name }) => (
          <div key={seat}>
            <dt>A new place</dt>
            <dd>
              <SeatName seat={seat} name={name} />
            </dd>
          </div>
        ))}
      </dl>
      {isLeader(room) ? (
        <Start {...room} />
      ) : (
        <p class="empty" role="status">
          <bdi>Waiting for {leader === null ? "players" : `${nameOf(room.facts, leader)} to start`}…</bdi>
        </p>
      )}
    </section>
  );
}

function Start(room: RoomProps): JSX.Element {
  const { session, facts } = room;
  const task = useTask();
  const isShort = facts.seats.length < facts.minSeats;
  return (
    <>
      <div class="stack narrow-only">
        <AddBot {...room} />
      </div>
      <AccessSwitches {...room} />
      <div class="stack tight start">
        <ErrorText text={task.error} />
        {isShort && (
          <small role="status">
            This needs {counted(facts.minSeats, "player")}. Invite a friend
            {facts.botVacancy && ", or add a bot"}.
          </small>
        )}
        <button
          type="button"
          class="primary"
          disabled={isShort}
          aria-busy={task.isBusy}
          onClick={() => task.run(() => startWhenReady(session))}
        >
          <Icon name="play" /> Start
        </button>
      </div>
    </>
  );
}
