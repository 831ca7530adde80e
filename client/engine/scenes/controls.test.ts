import { afterEach, expect, test, vi } from "vitest";
import { Camera } from "./camera.ts";
import { Controls } from "./controls.ts";

afterEach(() => void vi.unstubAllGlobals());

const BINDINGS = { jump: ["KeyJ", "Pad0"], dash: ["KeyA+KeyB"], save: ["Control+KeyJ"] };

function bound() {
  const window = new EventTarget();
  vi.stubGlobal("addEventListener", window.addEventListener.bind(window));
  const controls = new Controls(new EventTarget(), new Camera(), BINDINGS);
  const log = [];
  controls.onPress = (action) => log.push(`+${action}`);
  controls.onRelease = (action) => log.push(`-${action}`);
  const send = (type, code) => window.dispatchEvent(Object.assign(new Event(type), { code }));
  /** `+` is a key that goes down, and `-` one that comes up. Gives the actions that began and ended. */
  const type = (keys) => {
    for (const key of keys.split(" ")) send(key[0] === "+" ? "keydown" : "keyup", key.slice(1));
    return log.splice(0).join(" ");
  };
  return { controls, log, send, type };
}

test.for([
  ["a key", "+KeyJ -KeyJ", "+jump -jump"],
  ["a key that repeats", "+KeyJ +KeyJ -KeyJ", "+jump -jump"],
  ["half a combination", "+KeyA -KeyA", ""],
  ["a combination", "+KeyA +KeyB -KeyB -KeyA", "+dash -dash"],
  ["a key with Control", "+ControlLeft +KeyJ -KeyJ -ControlLeft", "+save -save"],
  ["a shortcut of the browser's", "+MetaLeft +KeyJ -MetaLeft -KeyJ", ""],
])("%s, %s, gives %j", ([, keys, actions]) => {
  expect(bound().type(keys)).toBe(actions);
});

test("bindings can change at any time", () => {
  const { controls, type } = bound();
  controls.bindings = { ...BINDINGS, jump: ["KeyK"] };
  expect([type("+KeyJ -KeyJ"), type("+KeyK -KeyK")]).toEqual(["", "+jump -jump"]);
});

test("keys are let go when the window loses the focus", () => {
  const { log, send, type } = bound();
  type("+KeyJ");
  send("blur");
  expect(log).toEqual(["-jump"]);
});

test("a gamepad has buttons, and a stick with a dead zone", () => {
  const { controls, log } = bound();
  const stickAfter = (pressed, axes) => {
    vi.stubGlobal("navigator", { getGamepads: () => [null, { buttons: [{ pressed }], axes }] });
    controls.poll();
    return controls.stick;
  };
  expect(stickAfter(true, [0.5, -1])).toEqual({ x: 0.5, y: -1 });
  expect(stickAfter(false, [0.1, 0.1])).toEqual({ x: 0, y: 0 });
  expect(log).toEqual(["+jump", "-jump"]);
});
