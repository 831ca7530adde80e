// A room, drawn from its snapshot. Parea keeps it current through lost links and restarts.
import type { Seat } from "parea";
import type { Room, RoomSnapshot } from "parea/net";
import { useState, useSyncExternalStore } from "react";
import type game from "./rules.ts";
import { activeSeat, hasRoom, ROWS } from "./rules.ts";

type Snapshot = RoomSnapshot<typeof game>;

interface MatchProps {
  room: Room<typeof game>;
  /** Goes into the same room once more. */
  enterAgain: () => void;
}

export function Match({ room, enterAgain }: MatchProps) {
  const snapshot = useSyncExternalStore(room.subscribe, room.snapshot);
  const { facts, view, seat, status, problem } = snapshot;
  const [refusal, setRefusal] = useState<{ message: string; of: Snapshot }>();
  const [isBusy, setIsBusy] = useState(false);
  const isLeader = seat !== null && facts.leader === seat;

  /** One command at a time, so that a double tap is one move. A refusal rejects, with words for the player. */
  async function attempt(command: () => Promise<unknown>) {
    if (isBusy) return;
    setIsBusy(true);
    try {
      await command();
    } catch (why) {
      setRefusal({ message: (why as Error).message, of: room.snapshot() });
    }
    setIsBusy(false);
  }

  async function leave() {
    if (facts.phase === "playing" && seat !== null && !confirm("Leave this match for good?")) return;
    await room.leave();
    location.assign("/");
  }

  if (status === "stopped" && !isBusy) {
    return (
      <>
        <h2 role="status">{problem?.message}</h2>
        {problem?.code === "replaced" ? (
          <button onClick={enterAgain}>Play here</button>
        ) : (
          <a href="/">Back to the start</a>
        )}
      </>
    );
  }

  return (
    <>
      <Players {...snapshot} />
      <h2 role="status">{problem ? problem.message : headline(snapshot)}</h2>
      {facts.phase === "lobby" ? (
        <label>
          Invite link <input readOnly value={location.href} onFocus={({ target }) => target.select()} />
        </label>
      ) : (
        <Board
          {...snapshot}
          isBusy={isBusy}
          drop={(column) => attempt(() => room.act({ type: "drop", column, turn: view.turn }))}
        />
      )}
      {isLeader && facts.phase === "lobby" && (
        <div className="row">
          <button disabled={facts.seats.length < facts.minSeats} onClick={() => attempt(() => room.start())}>
            Start
          </button>
          {facts.botVacancy && <button onClick={() => attempt(() => room.addBot())}>Add a bot</button>}
        </div>
      )}
      {isLeader && facts.phase === "finished" && (
        <button onClick={() => attempt(() => room.rematch().then(() => room.start()))}>Play again</button>
      )}
      {seat === null && facts.vacancy && <button onClick={enterAgain}>Take a seat</button>}
      <button className="quiet" onClick={() => attempt(leave)}>
        {seat === null ? "Stop watching" : "Leave"}
      </button>
      {/* A refusal is about one moment, and goes when the room moves on. */}
      <p role="alert">{refusal?.of === snapshot && refusal.message}</p>
    </>
  );
}

function Players({ facts, view }: Snapshot) {
  return (
    <ul className="row">
      {facts.seats.map(({ seat, name }) => {
        const tally = view.tallies[seat];
        return (
          <li key={seat}>
            {view.seats.includes(seat) && <Disc side={view.seats.indexOf(seat)} />} <bdi>{name}</bdi>
            {tally && <small>{` won ${tally.won} of ${tally.played}`}</small>}
          </li>
        );
      })}
    </ul>
  );
}

interface BoardProps extends Snapshot {
  isBusy: boolean;
  drop: (column: number) => void;
}

function Board({ facts, view, seat, isBusy, drop }: BoardProps) {
  const mayDrop = !isBusy && facts.phase === "playing" && activeSeat(view) === seat;
  return (
    <div className="board">
      {view.columns.map((discs, column) => (
        <button
          key={column}
          aria-label={`Column ${column + 1}: ${discs.map((owner) => nameOf(facts, owner)).join(", ") || "empty"}`}
          aria-disabled={!mayDrop || !hasRoom(view, column)}
          onClick={() => mayDrop && drop(column)}
        >
          {Array.from({ length: ROWS }, (_, row) => (
            <Disc key={row} side={view.seats.indexOf(discs[row] ?? -1)} />
          ))}
        </button>
      ))}
    </div>
  );
}

/** Side 0 or 1, or an empty place. */
function Disc({ side }: { side: number }) {
  return <span className="disc" data-side={side} />;
}

function headline({ facts, view, seat }: Snapshot): string {
  if (facts.phase === "lobby")
    return facts.seats.length < facts.minSeats ? "Invite a friend." : "Waiting for the start.";
  if (view.winner !== null) return `${nameOf(facts, view.winner)} wins!`;
  if (facts.phase === "finished") return "A draw.";
  return activeSeat(view) === seat ? "Your turn." : `${nameOf(facts, activeSeat(view))}'s turn.`;
}

function nameOf(facts: Snapshot["facts"], seat: Seat | undefined): string {
  return facts.seats.find((each) => each.seat === seat)?.name ?? "";
}
