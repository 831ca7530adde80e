import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { FULL_PUSH } from "../../../shared/games/lanterns/config.ts";
import { DASH } from "../../../shared/games/lanterns/numbers.ts";
import { Joypad, type JoypadState } from "../../index.ts";
import { type LanternsSession, useSeen } from "./room.ts";
import type { NightScene } from "./scene.ts";

/** A tap counts for this long, so that it cannot fall between two ticks. */
const LEAST_PRESS_MS = 120;

type Button = "dash" | "shutter";

export function Pad({ session, scene }: { session: LanternsSession; scene: NightScene }): JSX.Element {
  const recharge = useSeen(session, ({ me }) => me?.recharge ?? 0);
  const [isShut, setShut] = useState(false);
  const { current: held } = useRef({ dash: false, shutter: false, tap: 0 });

  function shutter(isOn: boolean): void {
    held.shutter = isOn;
    session.steer({ shutter: Number(isOn) });
    setShut(isOn);
  }

  const steerDash = (): void => session.steer({ dash: Number(held.dash || held.tap !== 0) });

  function change({ x, y, held: { dash } }: JoypadState<Button>): void {
    held.dash = dash;
    session.steer({ x: Math.round(x * FULL_PUSH) || 0, y: Math.round(y * FULL_PUSH) || 0 });
    if (dash || held.tap === 0) steerDash();
    // A button that was clicked, such as the mute, has kept the focus, and would take the next Space.
    if (x !== 0 || y !== 0) document.querySelector<HTMLElement>(":is(button, a):focus")?.blur();
  }

  function press(button: Button): void {
    if (button === "shutter") return shutter(!held.shutter);
    clearTimeout(held.tap);
    held.tap = window.setTimeout(() => ((held.tap = 0), steerDash()), LEAST_PRESS_MS);
  }

  useEffect(() => {
    const stop = scene.onMoment((moment) => (moment === "dashed" || moment === "hit") && shutter(false));
    // The session outlasts the match, and the next one must not begin with these controls.
    return () => {
      stop();
      clearTimeout(held.tap);
      session.steer({ x: 0, y: 0, dash: 0, shutter: 0 });
    };
  }, []);

  return (
    <Joypad<Button>
      buttons={[
        { name: "dash", label: "Dash", keys: ["Space", "Pad0"], charge: 1 - recharge / DASH.recharge },
        { name: "shutter", label: "Shutter", keys: ["KeyE", "Shift", "Pad1"], isOn: isShut },
      ]}
      onChange={change}
      onPress={press}
    />
  );
}
