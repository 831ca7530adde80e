import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { Sitting } from "../../../shared/core/origin.ts";
import type { Replay } from "../../../shared/core/replay.ts";
import { clockText } from "../../../shared/core/text.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { guestName } from "../../ui/guest.ts";
import { useTask } from "../../ui/hooks.ts";
import { api, goTo, takeSeat } from "../../ui/host.ts";
import { checkedName, NameField } from "../../ui/name-field.tsx";
import { ErrorText } from "../../ui/notice.tsx";
import { OldSeatField } from "../../ui/room/old-seat-field.tsx";
import type { ReplaySession } from "./replay-session.ts";

interface Props {
  replay: Replay;
  session: ReplaySession;
}

/** The picture first goes back to the moment that play would go on from, if that is an earlier one. */
export function PlayFromHere({ replay, session }: Props): JSX.Element | null {
  const [seq, setSeq] = useState<number>();
  if (replay.entries.length < 2) return null;
  const open = (): void => {
    const last = session.reel.seqToGoOnFrom(session.position.value);
    session.pause();
    session.seek(session.reel.positionOf(last));
    setSeq(last);
  };
  return (
    <>
      <button type="button" onClick={open}>
        Play from here
      </button>
      {seq !== undefined && (
        <Dialog title="Play from here" onClose={() => setSeq(undefined)}>
          <NewRoom replay={replay} session={session} seq={seq} />
        </Dialog>
      )}
    </>
  );
}

function seatsAfter({ entries, seats }: Replay, seq: number): Replay["seats"] {
  const sitting = new Sitting();
  for (const entry of entries.slice(0, seq)) sitting.note(entry);
  return sitting.seats.flatMap((old) => seats.find(({ seat }) => seat === old.seat) ?? []);
}

function NewRoom({ replay, session, seq }: Props & { seq: number }): JSX.Element {
  const seats = useMemo(() => seatsAfter(replay, seq), [seq]);
  const own =
    seats.find(({ name }) => name === guestName.value) ??
    seats.find(({ seat }) => seat === session.viewer.value) ??
    seats[0];
  const [seat, setSeat] = useState(own?.seat);
  /** A second try, after a refused name, needs no second room. */
  const made = useRef<{ code: string } | undefined>(undefined);
  const task = useTask();
  const submit = (event: Event): void => {
    event.preventDefault();
    const name = checkedName();
    if (name === null) return;
    task.run(async () => {
      made.current ??= await api.post<{ code: string }>("matches", { from: { match: session.match, seq } });
      await takeSeat(made.current.code, name, seat);
      goTo(made.current.code);
    });
  };
  return (
    <form class="stack" onSubmit={submit}>
      <p>
        A new room goes on from {!session.isRealtime && `move ${seq}, at `}
        {clockText(session.now())}. Friends or bots can join you there. It is not ranked.
      </p>
      <NameField />
      <OldSeatField seats={seats} value={seat} onChange={setSeat} />
      <ErrorText text={task.error} />
      <button type="submit" class="primary" aria-busy={task.isBusy}>
        Make the room
      </button>
    </form>
  );
}
