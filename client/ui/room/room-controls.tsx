import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { counted } from "../../../shared/core/text.ts";
import { ConfirmButton } from "../confirm.tsx";
import { Dialog } from "../dialog.tsx";
import type { RoomOption } from "../feature.ts";
import { forgetSeat, tokenFor } from "../guest.ts";
import { useTask } from "../hooks.ts";
import { goTo } from "../host.ts";
import { ErrorText, notifyFailure } from "../notice.tsx";
import { wiring } from "../wiring.ts";
import { isLeader, type RoomProps } from "./room-props.ts";
import { AddScreen } from "./screens.tsx";

const SWITCHES = {
  public: "Public: listed in the lobby",
  locked: "Locked: nobody new can enter",
  spectatorChat: "Spectators can chat",
};

const GIVING_UP_MATCH = {
  title: "Give up this match?",
  text: "It ends for everyone, with no result and no replay.",
  yes: "Give it up",
};

/** For the leader. */
export function RoomSwitch({
  session,
  facts,
  setting,
}: RoomProps & { setting: keyof typeof SWITCHES }): JSX.Element {
  return (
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
      {SWITCHES[setting]}
    </label>
  );
}

/** Who can find the room and who can enter it. */
export function AccessSwitches(room: RoomProps): JSX.Element {
  return (
    <div>
      <RoomSwitch {...room} setting="public" />
      <RoomSwitch {...room} setting="locked" />
    </div>
  );
}

export function RoomControls(room: RoomProps): JSX.Element {
  const { session, facts } = room;
  const [isOpen, setIsOpen] = useState(false);
  const [chosen, setChosen] = useState<RoomOption>();
  const task = useTask();
  const goHome = (): void => {
    forgetSeat(tokenFor(session.code));
    goTo(null);
  };
  if (session.seat === null) {
    return (
      <button type="button" class="quiet" onClick={() => void session.command("leave").then(goHome, goHome)}>
        Stop watching
      </button>
    );
  }

  const close = (): void => setIsOpen(false);
  const command = (path: string, body: object) => (): void =>
    task.run(() => session.command(path, body).then(close));
  const options = [
    ...(isLeader(room) ? [{ label: "Add a big screen", Dialog: AddScreen }] : []),
    ...wiring.features.flatMap(({ roomOption }) => roomOption ?? []),
  ];
  const choose = (option: RoomOption) => (): void => {
    close();
    setChosen(option);
  };
  const givingUpSeat = {
    title: "Give up your seat?",
    text: `${facts.phase === "playing" ? "The match goes on or ends without you" : "You leave the room"}, and it is no longer under Your games.`,
    yes: "Give it up",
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
          {isLeader(room) && <RoomSwitch {...room} setting="spectatorChat" />}
          {isLeader(room) && facts.bans > 0 && (
            <button type="button" onClick={command("settings", { liftBans: true })}>
              Lift {counted(facts.bans, "ban")}
            </button>
          )}
          {isLeader(room) && facts.screens > 0 && (
            <button type="button" onClick={command("settings", { removeScreens: true })}>
              Remove {counted(facts.screens, "big screen")}
            </button>
          )}
          {options.map((option) => (
            <button key={option.label} type="button" onClick={choose(option)}>
              {option.label}
            </button>
          ))}
          {isLeader(room) && facts.phase === "playing" && (
            <ConfirmButton
              class="danger"
              question={GIVING_UP_MATCH}
              onConfirm={command("rematch", { abandon: true })}
            >
              Give up this match and set up another
            </ConfirmButton>
          )}
          <ConfirmButton
            class="danger"
            question={givingUpSeat}
            onConfirm={() => task.run(() => session.command("leave").then(goHome))}
          >
            Give up my seat
          </ConfirmButton>
          <small class="soft">To take a break, just close the page. Your seat waits for you.</small>
          <ErrorText text={task.error} />
        </Dialog>
      )}
    </>
  );
}
