import "./joypad.css";
import { createContext, type JSX } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { clamp } from "../../../shared/scenes/shapes.ts";
import { inputOf } from "../keys-and-pads.ts";
import { JoypadInput, type JoypadState } from "./joypad-input.ts";

/** One button of a `Joypad`, with its label and its keys. */
export interface JoypadButton<Name extends string = string> {
  name: Name;
  label: string;
  /** Keys by their `code`, and a gamepad's buttons from `Pad0`. The first key is shown on the button. */
  keys?: readonly string[];
  /** From 0 to 1, drawn as a ring. A button that is not charged can still be pressed: the rules decide. */
  charge?: number;
  /** For a button that switches something. */
  isOn?: boolean;
}

interface JoypadProps<Name extends string> {
  buttons?: readonly JoypadButton<Name>[];
  /** Called within the event that changed something. */
  onChange?: (state: JoypadState<Name>) => void;
  onPress?: (name: Name) => void;
  /** A whole-screen controller, for a phone that shows no picture. */
  isLarge?: boolean;
}

/** CSS pixels from the stick's middle to full tilt. */
const TRAVEL = { usual: 44, large: 60 };
/** Stands for the pointer of a click that had none. */
const NO_POINTER = -2;

/** The `index` of the one gamepad that works the joypads within. */
export const OwnGamepad = createContext<number | undefined>(undefined);

const prevent = (event: Event): void => event.preventDefault();

/** A stick and buttons over its positioned parent, worked by touch, keys or a gamepad. */
export function Joypad<Name extends string = never>(props: JoypadProps<Name>): JSX.Element {
  const { buttons = [], isLarge = false } = props;
  const latest = useRef(props);
  latest.current = props;
  const pad = useContext(OwnGamepad);
  const [input] = useState(() => new JoypadInput<Name>(pad));
  const [isTouched, setTouched] = useState(() => matchMedia("(pointer: coarse)").matches);
  const [, setShown] = useState<unknown>();

  useLayoutEffect(() => {
    const options = { signal: input.stopped };
    input.onPress = (name) => latest.current.onPress?.(name);
    input.onChange = (state) => {
      latest.current.onChange?.(state);
      setShown(state);
    };
    // The stick also moves when its tilt does not: in the dead zone, and when its base is pulled along.
    for (const type of [
      "pointerdown",
      "pointermove",
      "pointerup",
      "pointercancel",
      "blur",
      "visibilitychange",
    ])
      addEventListener(type, () => setShown(input.thumb), options);
    // A device can have both a touch screen and keys, so the look follows whichever was used last.
    addEventListener("pointerdown", (event) => event.pointerType === "touch" && setTouched(true), options);
    addEventListener("keydown", (event) => event.defaultPrevented && setTouched(false), options);
    let frame = requestAnimationFrame(function poll() {
      frame = requestAnimationFrame(poll);
      input.poll();
    });
    return () => {
      cancelAnimationFrame(frame);
      input.stop();
    };
  }, []);
  useLayoutEffect(() => input.setButtons(buttons));

  const hasStick = isTouched || isLarge;
  return (
    <div
      class={`joypad ${hasStick ? "for-thumbs" : "for-keys"} ${isLarge ? "large" : ""}`}
      role="group"
      aria-label="Game controls"
      data-repeats
      onContextMenu={prevent}
      // Safari magnifies and selects under a resting finger, whatever `touch-action` says.
      onTouchStart={prevent}
      // A clicked button would take the focus, and then Space would press it in place of its own.
      onMouseDown={prevent}
    >
      {hasStick && <Stick input={input} travel={isLarge ? TRAVEL.large : TRAVEL.usual} />}
      <div class="joypad-buttons">
        {buttons.map((button) => (
          <Button key={button.name} input={input} button={button} isHeld={input.isHeld(button.name)} />
        ))}
      </div>
    </div>
  );
}

function Stick<Name extends string>({
  input,
  travel,
}: {
  input: JoypadInput<Name>;
  travel: number;
}): JSX.Element {
  const corner = useRef({ x: 0, y: 0 });
  const { thumb } = input;
  const grab = (event: PointerEvent): void => {
    if (event.button !== 0) return;
    corner.current = (event.currentTarget as Element).getBoundingClientRect();
    input.grab(event.pointerId, { x: event.clientX, y: event.clientY }, travel);
  };
  const [dx, dy] = thumb ? [thumb.at.x - thumb.base.x, thumb.at.y - thumb.base.y] : [0, 0];
  const share = Math.min(1, travel / Math.hypot(dx, dy));
  return (
    <div class="joypad-field" style={{ "--travel": `${travel}px` }} aria-hidden="true" onPointerDown={grab}>
      <div
        class={`joypad-stick ${thumb ? "held" : ""}`}
        style={
          thumb
            ? { left: `${thumb.base.x - corner.current.x}px`, top: `${thumb.base.y - corner.current.y}px` }
            : {}
        }
      >
        <div style={{ translate: `${dx * share}px ${dy * share}px` }} />
      </div>
    </div>
  );
}

interface ButtonProps<Name extends string> {
  input: JoypadInput<Name>;
  button: JoypadButton<Name>;
  isHeld: boolean;
}

function Button<Name extends string>({ input, button, isHeld }: ButtonProps<Name>): JSX.Element {
  const { name, label, keys = [], charge, isOn } = button;
  const code = keys.find((key) => !/^Pad\d/.test(key));
  // A screen reader clicks with no pointer, and so does Enter on the focused button.
  const click = ({ detail }: MouseEvent): void => {
    if (detail !== 0) return;
    input.press(NO_POINTER, name);
    input.lift(NO_POINTER);
  };
  return (
    <button
      type="button"
      class={`${isHeld ? "held" : ""} ${(charge ?? 1) < 1 ? "charging" : ""}`}
      aria-label={label}
      aria-pressed={isOn}
      onPointerDown={(event) => event.button === 0 && input.press(event.pointerId, name)}
      onClick={click}
    >
      {charge !== undefined && <i class="joypad-ring" style={{ "--charge": `${clamp(charge, 0, 1)}turn` }} />}
      <span>{label}</span>
      {code && <kbd>{inputOf({ code }).replaceAll(/\b(?:Key|Digit|Arrow)/g, "")}</kbd>}
    </button>
  );
}
