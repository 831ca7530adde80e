import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { FULL_PUSH } from "../../../shared/games/lanterns/config.ts";
import { DASH } from "../../../shared/games/lanterns/numbers.ts";
import { Joypad, type JoypadState } from "../../index.ts";
import { type LanternsSession, useSeen } from "./room.ts";

/** A tap counts for this long, so that it cannot fall between two ticks. */
const LEAST_PRESS_MS = 120;

type Button = "dash" | "shutter";

export function Pad({ session, isLarge }: { session: LanternsSession; isLarge?: boolean }): JSX.Element {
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
    // A dash or a spill throws the lantern open, and it stays so.
    let wasThrownOpen = false;
    let frame = requestAnimationFrame(function watch() {
      frame = requestAnimationFrame(watch);
      const { me } = session.picture();
      const isThrownOpen = me !== null && me.dashing + me.dazed > 0;
      if (isThrownOpen && !wasThrownOpen) shutter(false);
      wasThrownOpen = isThrownOpen;
    });
    // The session outlasts the match, and the next one must not begin with these controls.
    return () => {
      cancelAnimationFrame(frame);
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
      isLarge={isLarge}
      onChange={change}
      onPress={press}
    />
  );
}
