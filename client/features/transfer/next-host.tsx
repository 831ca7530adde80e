// Moving the room to another host: offers, the leader's choice, and the chosen player's command.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Dialog } from "../../ui/dialog.tsx";
import { useLoaded, useTask } from "../../ui/hooks.ts";
import { inviteBases } from "../../ui/host.ts";
import { LinkField } from "../../ui/link-field.tsx";
import { ErrorText, notifyFailure } from "../../ui/notice.tsx";
import { isLeader, type RoomProps } from "../../ui/room/room-props.ts";
import { SeatName } from "../../ui/room/seat-name.tsx";

export function MoveDialog({ close, ...room }: RoomProps & { close: () => void }): JSX.Element {
  const { session, facts } = room;
  const task = useTask();
  const offers = facts.seats.filter(({ offersToHost, present }) => offersToHost && present);
  const isOffering = facts.seats.some(({ seat, offersToHost }) => seat === session.seat && offersToHost);
  const choose = (body: object) => (): void =>
    task.run(() => session.command("hosting/choose", body).then(close));
  return (
    <Dialog title="Move the room" onClose={close}>
      <p>
        The room can go on, in mid-play, on another computer that has Parea. Whoever runs that one can see the
        match's secrets, so the match will not be ranked.
      </p>
      <label class="switch">
        <input
          type="checkbox"
          checked={isOffering}
          onChange={({ currentTarget: box }) =>
            void session.command("hosting/offer", { offers: box.checked }).catch((error: unknown) => {
              box.checked = isOffering;
              notifyFailure(error);
            })
          }
        />
        I can host
      </label>
      {!isLeader(room) && <small class="soft">The leader chooses among those who offer.</small>}
      {isLeader(room) && offers.length === 0 && (
        <p class="empty">Nobody offers yet. Players find this switch under Room options.</p>
      )}
      {isLeader(room) &&
        offers.map(({ seat, name }) => (
          <button key={seat} type="button" onClick={choose({ seat })}>
            Choose <SeatName seat={seat} name={name} />
          </button>
        ))}
      {isLeader(room) && offers.length > 1 && (
        <button type="button" class="primary" onClick={choose({})}>
          Draw one at random
        </button>
      )}
      <ErrorText text={task.error} />
    </Dialog>
  );
}

export function CallOff({ cancel }: { cancel: () => Promise<unknown> }): JSX.Element {
  return (
    <button type="button" onClick={() => void cancel().catch(notifyFailure)}>
      Call it off
    </button>
  );
}

/** Everyone is told who will get the secrets, for as long as the link can be used. */
export function NextHost(room: RoomProps): JSX.Element | null {
  const { session, facts } = room;
  const chosen = facts.seats.find(({ seat }) => seat === facts.nextHost);
  const isMine = chosen?.seat === session.seat;
  const [isOpen, setIsOpen] = useState(false);
  useEffect(() => setIsOpen(isMine), [isMine]);
  if (!chosen) return null;
  return (
    <div class="next-host row wrap">
      <p role="status">
        {isMine ? "You" : <SeatName seat={chosen.seat} name={chosen.name} />} will host this room next, and be
        able to see the match's secrets. Until then, play on.
      </p>
      {isMine && (
        <button type="button" class="primary" onClick={() => setIsOpen(true)}>
          Show command
        </button>
      )}
      {(isMine || isLeader(room)) && <CallOff cancel={() => session.command("hosting/cancel")} />}
      {isMine && isOpen && (
        <Dialog title="You host next" onClose={() => setIsOpen(false)}>
          <AdoptCommand {...room} />
        </Dialog>
      )}
    </div>
  );
}

function AdoptCommand({ session }: RoomProps): JSX.Element {
  const { value, problem } = useLoaded(
    () => Promise.all([inviteBases(), session.command<{ path: string }>("hosting/link")]),
    null,
  );
  if (!value) return problem ? <ErrorText text={problem.message} /> : <p class="empty">Making the link…</p>;
  const [[base], { path }] = value;
  const command = `parea host --adopt ${base}${path}`;
  return (
    <>
      <p>Run this in a terminal, on a computer that all the players can reach:</p>
      <code class="command">{command}</code>
      <LinkField label="Command" link={command} />
      <small class="soft">
        The link works once, and gives the room to whoever uses it. In a checkout, begin it with{" "}
        <code>npm start --</code>; a server's operator uses <code>serve</code>. If Parea runs there already,
        stop it first.
      </small>
    </>
  );
}

export function MovedNote({ facts }: RoomProps): JSX.Element | null {
  if (!facts.moved) return null;
  return <small class="soft">More than one host can see this match's secrets, so it is not ranked.</small>;
}
