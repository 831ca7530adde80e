import type { JSX } from "preact";
import { Dialog } from "../../ui/dialog.tsx";
import { useTask } from "../../ui/hooks.ts";
import { ErrorText, notifyFailure } from "../../ui/notice.tsx";
import { isLeader, type RoomProps } from "../../ui/room/room-props.ts";
import { SeatName } from "../../ui/room/seat-name.tsx";

/** Players offer to host, and the leader chooses among them. */
export function TransferDialog({ close, ...room }: RoomProps & { close: () => void }): JSX.Element {
  const { session, facts } = room;
  const task = useTask();
  const offers = facts.seats.filter(({ offersToHost, present }) => offersToHost && present);
  const isOffering = facts.seats.some(({ seat, offersToHost }) => seat === session.seat && offersToHost);
  const choose = (body: object) => (): void =>
    task.run(() => session.command("hosting/choose", body).then(close));
  return (
    <Dialog title="Transfer the room" onClose={close}>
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
