// Gamepads on a shared screen's device. Each is a guest with a session of its own, and works the game's `Controller` unseen.
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Api } from "../../net/api.ts";
import { claimSeat } from "../../net/reservations.ts";
import { startWhenReady } from "../../net/start.ts";
import { guestId } from "../guest.ts";
import { api } from "../host.ts";
import { OwnGamepad } from "../joypad/joypad.tsx";
import { notifyFailure } from "../notice.tsx";
import { savedInTab } from "../saved.ts";
import { playAgain } from "./rematch.tsx";
import { isLeader, type RoomProps } from "./room-props.ts";
import { GamePart, useGameUi } from "./use-game-ui.tsx";
import { type PageProps, useSession } from "./use-session.ts";

/** A, Back and Start, in the standard layout. */
const BUTTONS = { join: 0, leave: 8, start: 9 };

interface PadSeat {
  code: string;
  /** The gamepad's `index`. */
  pad: number;
  token: string;
}
type GamepadsProps = RoomProps & Pick<PageProps, "game">;

const padSeats = savedInTab<PadSeat[]>("gamepad-seats", []);

/** Not the browser's own guest or account, or all would be one person. */
const apiOf = (pad: number): Api => new Api(api.base, `${guestId()}-${pad}`);
const padName = (pad: number): string => `Pad ${pad + 1}`;
const seatsIn = (code: string): PadSeat[] => padSeats.value.filter((kept) => kept.code === code);
const forget = ({ token }: PadSeat): void =>
  padSeats.set(padSeats.value.filter((kept) => kept.token !== token));

function leave(seat: PadSeat): void {
  forget(seat);
  apiOf(seat.pad).post(`matches/${seat.code}/leave`, {}, seat.token).catch(notifyFailure);
}

/** Gamepads have no events for their buttons. */
function usePresses(onPress: (pad: number, button: number) => void): void {
  const latest = useRef(onPress);
  latest.current = onPress;
  useEffect(() => {
    const held = new Map<number, boolean[]>();
    let frame = requestAnimationFrame(function poll() {
      frame = requestAnimationFrame(poll);
      for (const { index, buttons } of (navigator.getGamepads?.() ?? []).flatMap((pad) => pad ?? [])) {
        const now = buttons.map(({ pressed }) => pressed);
        for (const [button, isDown] of now.entries())
          if (isDown && !held.get(index)?.[button]) latest.current(index, button);
        held.set(index, now);
      }
    });
    return () => cancelAnimationFrame(frame);
  }, []);
}

export function Gamepads(props: GamepadsProps): JSX.Element | null {
  const { session } = props;
  const { ui } = useGameUi(props);
  const canPlay = ui && session.isRealtime && ui.Controller !== undefined;
  useEffect(() => {
    // In any other game the others would wait for them in vain.
    if (canPlay === false) seatsIn(session.code).forEach(leave);
  }, [canPlay]);
  return canPlay ? <Seating {...props} /> : null;
}

function Seating({ session, facts, game }: GamepadsProps): JSX.Element {
  const { code } = session;
  const seats = seatsIn(code);
  const { current: busy } = useRef(new Set<number>());

  async function press(pad: number, button: number): Promise<void> {
    const seat = seatsIn(code).find((kept) => kept.pad === pad);
    if (!seat && button === BUTTONS.join) {
      const token = await claimSeat(apiOf(pad), code, padName(pad));
      padSeats.set([...padSeats.value, { code, pad, token }]);
    }
    if (!seat || facts.phase === "playing") return;
    if (button === BUTTONS.leave) leave(seat);
    if (button === BUTTONS.start) await (facts.phase === "lobby" ? startWhenReady : playAgain)(session);
  }

  usePresses((pad, button) => {
    if (busy.has(pad)) return;
    busy.add(pad);
    void press(pad, button)
      .catch(notifyFailure)
      .finally(() => busy.delete(pad));
  });

  return (
    <>
      {facts.phase === "lobby" && (
        <span>
          {seats.length === 0
            ? "With a gamepad, press A to play."
            : "On a gamepad, A joins, Start starts and Back leaves."}
        </span>
      )}
      <div hidden>
        {seats.map((seat) => (
          <PadPlayer key={seat.token} seat={seat} game={game} />
        ))}
      </div>
    </>
  );
}

function PadPlayer({ seat, game }: { seat: PadSeat } & Pick<PageProps, "game">): JSX.Element | null {
  const onStopped: PageProps["onStopped"] = (why) => why.code === "other-game" || forget(seat);
  const session = useSession({ ...seat, game, onStopped }, apiOf(seat.pad));
  const facts = session?.facts.value;
  return session && facts ? <PadControls session={session} facts={facts} seat={seat} /> : null;
}

function PadControls({ seat, ...room }: RoomProps & { seat: PadSeat }): JSX.Element | null {
  const { session, facts } = room;
  const { ui, ...loading } = useGameUi(room);
  const isPlaying = facts.phase === "playing";

  // A battery that runs out in a match costs no seat until the match is over.
  const isPlugged = useIsPlugged(seat.pad);
  useEffect(() => {
    if (!isPlugged && !isPlaying) leave(seat);
  }, [isPlugged, isPlaying]);

  // A gamepad cannot change a setting or add a bot.
  const padNames = seatsIn(seat.code).map(({ pad }) => padName(pad));
  const heir = isLeader(room)
    ? facts.seats.find(({ name, present, bot }) => present && !bot && !padNames.includes(name))?.seat
    : undefined;
  useEffect(() => {
    if (heir !== undefined) session.command("settings", { leader: heir }).catch(notifyFailure);
  }, [heir]);

  if (!isPlaying || session.seat === null) return null;
  return (
    <OwnGamepad.Provider value={seat.pad}>
      <GamePart {...room} {...loading} Part={ui?.Controller} />
    </OwnGamepad.Provider>
  );
}

/** After a reload a browser lists no gamepad until a button is pressed, so one counts as there until it is seen to go. */
function useIsPlugged(pad: number): boolean {
  const [isPlugged, setPlugged] = useState(true);
  useEffect(() => {
    const left = new AbortController();
    const note = ({ type, gamepad }: GamepadEvent): void => {
      if (gamepad.index === pad) setPlugged(type === "gamepadconnected");
    };
    addEventListener("gamepadconnected", note, left);
    addEventListener("gamepaddisconnected", note, left);
    return () => left.abort();
  }, []);
  return isPlugged;
}
