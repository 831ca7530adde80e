import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { counted } from "../../../shared/core/text.ts";
import { Dialog } from "../dialog.tsx";
import type { RoomOption } from "../feature.ts";
import { forgetSeat, tokenFor } from "../guest.ts";
import { useTask } from "../hooks.ts";
import { goTo } from "../host.ts";
import { ErrorText, notifyFailure } from "../notice.tsx";
import { wiring } from "../wiring.ts";
import { isLeader, type RoomProps } from "./room-props.ts";

/** Who can find the room and who can enter it. For the leader. */
export function AccessSwitches({ session, facts }: RoomProps): JSX.Element {
  const toggle = (setting: "public" | "locked", label: string): JSX.Element => (
    <label class="switch">
      <input
        type="checkbox"
        checked={facts[setting]}
        onChange={({ currentTarget: box }) =>
          void session.command("settings", { [setting]: box.checked }).catch((error: unknown) => {
            box.checked = facts[setting];
            notifyFailure(error);
          })
        }
      />
      {label}
    </label>
  );
  return (
    <div>
      {toggle("public", "Public: listed in the lobby")}
      {toggle("locked", "Locked: nobody new can enter")}
    </div>
  );
}

export function RoomControls(room: RoomProps): JSX.Element | null {
  const { session, facts } = room;
  const [isOpen, setIsOpen] = useState(false);
  const [chosen, setChosen] = useState<RoomOption>();
  const task = useTask();
  if (session.seat === null) return null;

  const close = (): void => setIsOpen(false);
  const command = (path: string, body: object) => (): void =>
    task.run(() => session.command(path, body).then(close));
  const options = wiring.features.flatMap(({ roomOption }) => roomOption ?? []);
  const choose = (option: RoomOption) => (): void => {
    close();
    setChosen(option);
  };
  const leave = async (): Promise<void> => {
    await session.command("leave");
    forgetSeat(tokenFor(session.code));
    goTo(null);
  };

  return (
    <>
      <button type="button" class="quiet" onClick={() => setIsOpen(true)}>
        Room options
      </button>
      {chosen && <chosen.Dialog {...room} close={() => setChosen(undefined)} />}
      {isOpen && (
        <Dialog title="Room options" onClose={close}>
          {isLeader(room) && <AccessSwitches {...room} />}
          {isLeader(room) && facts.bans > 0 && (
            <button type="button" onClick={command("settings", { liftBans: true })}>
              Lift {counted(facts.bans, "ban")}
            </button>
          )}
          {options.map((option) => (
            <button key={option.label} type="button" onClick={choose(option)}>
              {option.label}
            </button>
          ))}
          {isLeader(room) && facts.phase === "playing" && (
            <button type="button" class="danger" onClick={command("rematch", { abandon: true })}>
              Give up this match and set up another
            </button>
          )}
          <button type="button" class="danger" onClick={() => task.run(leave)}>
            Give up my seat
          </button>
          <small class="soft">To take a break, just close the page. Your seat waits for you.</small>
          <ErrorText text={task.error} />
        </Dialog>
      )}
    </>
  );
}
