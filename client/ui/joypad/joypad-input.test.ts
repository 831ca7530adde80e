import { afterEach, expect, test, vi } from "vitest";
import { JoypadInput } from "./joypad-input.ts";

afterEach(() => void vi.unstubAllGlobals());

function joypad(
  buttons = [
    { name: "dash", keys: ["Space", "Pad0"] },
    { name: "up", keys: ["ShiftLeft"] },
  ],
) {
  const window = new EventTarget();
  vi.stubGlobal("addEventListener", window.addEventListener.bind(window));
  const input = new JoypadInput();
  const [changes, presses] = [[], []];
  input.onChange = (state) => changes.push(state);
  input.onPress = (name) => presses.push(name);
  input.setButtons(buttons);
  const send = (type, more) => window.dispatchEvent(Object.assign(new Event(type), more));
  return {
    input,
    changes,
    presses,
    send,
    tilt: () => [changes.at(-1).x, changes.at(-1).y],
    down: (...codes) => codes.forEach((code) => send("keydown", { code })),
    slide: (pointerId, clientX, clientY) => send("pointermove", { pointerId, clientX, clientY }),
    focusField: () => {
      window.closest = (selector) => selector.includes("textarea");
      send("focusin");
    },
    pad: (axes, ...pressed) => {
      const all = Array.from({ length: 16 }, (_, i) => ({ pressed: pressed.includes(i) }));
      vi.stubGlobal("navigator", { getGamepads: () => [{ axes, buttons: all }] });
      input.poll();
    },
  };
}

test.for([
  [["KeyD"], [1, 0]],
  [["ArrowUp"], [0, -1]],
  [
    ["KeyS", "ArrowLeft"],
    [-0.707, 0.707],
  ],
  [
    ["KeyA", "KeyD"],
    [0, 0],
  ],
])("the keys %j tilt the stick to %j", ([keys, expected]) => {
  const { down, tilt } = joypad([]);
  down(...keys);
  expect(tilt()).toEqual(expected);
});

test("only a change is reported", () => {
  const { changes, down, pad } = joypad();
  down("KeyD", "KeyD", "ArrowRight", "KeyQ");
  pad([0.1, 0.1]);
  expect(changes).toEqual([{ x: 1, y: 0, held: { dash: false, up: false } }]);
});

test("a button is pressed once, and held until the last of its sources lets go", () => {
  const { input, changes, presses, down, pad, send } = joypad();
  down("Space");
  input.press(7, "dash");
  pad([0, 0], 0);
  send("keyup", { code: "Space" });
  send("pointerup", { pointerId: 7 });
  expect([presses, changes.length]).toEqual([["dash"], 1]);
  pad([0, 0]);
  expect(changes.at(-1).held.dash).toBe(false);
});

test("a button can have a direction's name, and Shift for its key", () => {
  const { changes, down } = joypad();
  down("ShiftLeft", "KeyD");
  expect(changes.at(-1)).toEqual({ x: 1, y: 0, held: { dash: false, up: true } });
});

test("a gamepad's stick rises from its dead zone to a length of 1, and its d-pad steers too", () => {
  const { pad, tilt } = joypad();
  const after = (...state) => (pad(...state), tilt());
  expect([after([0.625, 0]), after([1, -1]), after([0.2, 0]), after([0, 0], 14)]).toEqual([
    [0.5, 0],
    [0.707, -0.707],
    [0, 0],
    [-1, 0],
  ]);
});

test("the stick starts under a thumb, and its base follows one that slides far", () => {
  const { input, changes, slide, tilt } = joypad();
  input.grab(1, { x: 100, y: 100 }, 40);
  slide(1, 108, 100);
  expect(changes).toEqual([]);
  slide(1, 125, 100);
  expect(tilt()).toEqual([0.5, 0]);
  slide(1, 300, 100);
  expect([tilt(), input.thumb.base]).toEqual([[1, 0], { x: 250, y: 100 }]);
  slide(1, 210, 100);
  expect(tilt()).toEqual([-1, 0]);
});

test("each finger keeps its own control", () => {
  const { input, changes, slide, send } = joypad();
  input.grab(1, { x: 0, y: 0 }, 40);
  input.grab(2, { x: 90, y: 90 }, 40);
  input.press(3, "dash");
  input.press(4, "up");
  slide(1, 0, 40);
  slide(2, 0, 0);
  send("pointerup", { pointerId: 2 });
  send("pointercancel", { pointerId: 3 });
  expect(changes.at(-1)).toEqual({ x: 0, y: 1, held: { dash: false, up: true } });
});

test.for(["blur", "visibilitychange", "stop"])("%s lets go of everything", (cause) => {
  const { input, changes, presses, down, slide, send } = joypad();
  input.grab(1, { x: 0, y: 0 }, 40);
  slide(1, 40, 0);
  input.press(2, "up");
  down("KeyW", "Space");
  if (cause === "stop") input.stop();
  else send(cause);
  slide(1, 0, 40);
  expect([changes.at(-1), presses]).toEqual([
    { x: 0, y: 0, held: { dash: false, up: false } },
    ["up", "dash"],
  ]);
});

test("a hidden tab lets go of the gamepad", () => {
  const { changes, pad, send } = joypad();
  pad([1, 0], 0);
  send("visibilitychange");
  expect(changes.at(-1)).toEqual({ x: 0, y: 0, held: { dash: false, up: false } });
});

test("a form field takes the keys, even those that were down", () => {
  const { changes, down, focusField } = joypad();
  down("KeyD");
  focusField();
  down("KeyA", "Space");
  expect(changes.map(({ x }) => x)).toEqual([1, 0]);
});

test("a button that is taken away is no longer held", () => {
  const { input, changes } = joypad();
  input.press(1, "dash");
  input.setButtons([]);
  expect(changes.at(-1)).toEqual({ x: 0, y: 0, held: {} });
});
