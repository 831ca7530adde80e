import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Dialog } from "../../ui/dialog.tsx";
import { useLoaded } from "../../ui/hooks.ts";
import { inviteBases } from "../../ui/host.ts";
import { LinkField } from "../../ui/link-field.tsx";
import { ErrorText } from "../../ui/notice.tsx";
import { isLeader, type RoomProps } from "../../ui/room/room-props.ts";
import { SeatName } from "../../ui/room/seat-name.tsx";
import { CallOff } from "./call-off.tsx";

/** Where `parea host` is by default, for a browser on the same computer. */
const OWN_HOST = "http://127.0.0.1:2567/";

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
          Show me how
        </button>
      )}
      {(isMine || isLeader(room)) && <CallOff cancel={() => session.command("hosting/cancel")} />}
      {isMine && isOpen && (
        <Dialog title="You host next" onClose={() => setIsOpen(false)}>
          <WaysToHost {...room} />
        </Dialog>
      )}
    </div>
  );
}

function WaysToHost({ session }: RoomProps): JSX.Element {
  const { value, problem } = useLoaded(
    () => Promise.all([inviteBases(), session.command<{ path: string }>("hosting/link")]),
    null,
  );
  if (!value) return problem ? <ErrorText text={problem.message} /> : <p class="empty">Making the link…</p>;
  const [[base], { path }] = value;
  const link = `${base}${path}`;
  return (
    <>
      <p>If Parea runs on this computer, it can take the room now.</p>
      <a
        class="button primary"
        href={`${OWN_HOST}take-over#${new URLSearchParams({ link })}`}
        target="_blank"
      >
        Open my Parea
      </a>
      <p>If it runs elsewhere or on another port, paste this under “Take over a room” in its lobby:</p>
      <LinkField label="One-time link" link={link} />
      <p>If it is not running, start it with this command:</p>
      <LinkField label="Command" link={`parea host --adopt ${link}`} />
      <small class="soft">
        All the players must be able to reach that computer. The link works once, and gives the room to
        whoever uses it. In a checkout, begin the command with <code>npm start --</code>; a server's operator
        uses <code>serve</code>.
      </small>
    </>
  );
}
