import type { Point } from "../../../shared/scenes/shapes.ts";
import { DEAD_ZONE, inputOf, KeysAndPads } from "../keys-and-pads.ts";

/** How a `Joypad` is held. `x` is to the right and `y` is down; together they have a length of at most 1. */
export interface JoypadState<Name extends string = string> extends Point {
  held: Record<Name, boolean>;
}

/** A thumb on the screen, and the middle of the stick that it holds, in CSS pixels. */
export interface Thumb {
  pointer: number;
  at: Point;
  base: Point;
  /** How far from the base the stick is at full tilt. */
  travel: number;
}

/** A thumb that is this many travels from the base pulls it along, so that turning back is always a short way. */
const LEASH = 1.25;
const STILL = { x: 0, y: 0 };
const DIRECTIONS = {
  up: ["KeyW", "ArrowUp", "Pad12"],
  down: ["KeyS", "ArrowDown", "Pad13"],
  left: ["KeyA", "ArrowLeft", "Pad14"],
  right: ["KeyD", "ArrowRight", "Pad15"],
};

/** A game's button may be called "up" too. */
const actionOf = (name: string): string => `button ${name}`;

/** Rises evenly from nothing at the dead zone's edge. It is cut to thousandths, so no rounding takes it past 1. */
function tiltOf({ x, y }: Point): Point {
  const length = Math.hypot(x, y);
  if (!(length > DEAD_ZONE)) return STILL;
  const strength = (Math.min(1, length) - DEAD_ZONE) / (1 - DEAD_ZONE);
  const part = (along: number): number => Math.trunc((along / length) * strength * 1000) / 1000 || 0;
  return { x: part(x), y: part(y) };
}

/** Merges keys, gamepads and fingers into one stick and some buttons. It knows nothing of how they are drawn. */
export class JoypadInput<Name extends string> {
  onChange: (state: JoypadState<Name>) => void = () => {};
  onPress: (name: Name) => void = () => {};
  readonly #devices: KeysAndPads<string>;
  readonly stopped: AbortSignal;
  /** The button that each pointer holds. */
  readonly #fingers = new Map<number, Name>();
  #names: Name[] = [];
  #thumb: Thumb | null = null;
  #tilt: Point = STILL;
  #held: Name[] = [];

  constructor(onlyPad?: number) {
    this.#devices = new KeysAndPads<string>(DIRECTIONS, onlyPad);
    this.stopped = this.#devices.stopped;
    const options = { signal: this.stopped };
    this.#devices.onInput = () => this.#report();
    // These are heard on the window, since the element that a finger went down on may have gone.
    addEventListener("pointermove", (event) => this.#slide(event), options);
    for (const type of ["pointerup", "pointercancel"] as const)
      addEventListener(type, (event) => this.lift(event.pointerId), options);
    for (const type of ["blur", "visibilitychange"]) addEventListener(type, () => this.#liftAll(), options);
  }

  get thumb(): Thumb | null {
    return this.#thumb;
  }

  isHeld(name: Name): boolean {
    return this.#held.includes(name);
  }

  setButtons(buttons: readonly { name: Name; keys?: readonly string[] }[]): void {
    this.#names = buttons.map(({ name }) => name);
    const bound = buttons.map(({ name, keys = [] }) => [
      actionOf(name),
      keys.map((code) => inputOf({ code })),
    ]);
    this.#devices.bindings = { ...DIRECTIONS, ...Object.fromEntries(bound) };
    this.#report();
  }

  /** The stick comes to a pointer, unless another has it. */
  grab(pointer: number, at: Point, travel: number): void {
    this.#thumb ??= { pointer, at, base: at, travel };
  }

  press(pointer: number, name: Name): void {
    this.#fingers.set(pointer, name);
    this.#report();
  }

  lift(pointer: number): void {
    if (this.#thumb?.pointer === pointer) this.#thumb = null;
    this.#fingers.delete(pointer);
    this.#report();
  }

  /** Call this each frame, for the gamepads. */
  poll(): void {
    this.#devices.poll();
  }

  stop(): void {
    this.#devices.stop();
    this.#devices.release();
    this.#liftAll();
  }

  #liftAll(): void {
    this.#thumb = null;
    this.#fingers.clear();
    this.#report();
  }

  #slide({ pointerId, clientX: x, clientY: y }: PointerEvent): void {
    if (this.#thumb?.pointer !== pointerId) return;
    const { base, travel } = this.#thumb;
    const pull = Math.max(0, 1 - (LEASH * travel) / Math.hypot(x - base.x, y - base.y));
    const pulled = { x: base.x + (x - base.x) * pull, y: base.y + (y - base.y) * pull };
    this.#thumb = { ...this.#thumb, at: { x, y }, base: pulled };
    this.#report();
  }

  /** Of the thumb, the keys and a gamepad's stick, the first that pushes has its way. */
  #push(): Point {
    const [devices, thumb] = [this.#devices, this.#thumb];
    const axis = (less: string, more: string): number =>
      Number(devices.isHeld(more)) - Number(devices.isHeld(less));
    const pushes = [
      thumb
        ? { x: (thumb.at.x - thumb.base.x) / thumb.travel, y: (thumb.at.y - thumb.base.y) / thumb.travel }
        : STILL,
      { x: axis("left", "right"), y: axis("up", "down") },
      devices.stick,
    ];
    return pushes.map(tiltOf).find(({ x, y }) => x !== 0 || y !== 0) ?? STILL;
  }

  #report(): void {
    const touched = new Set(this.#fingers.values());
    const held = this.#names.filter((name) => touched.has(name) || this.#devices.isHeld(actionOf(name)));
    const pressed = held.filter((name) => !this.isHeld(name));
    const tilt = this.#push();
    const hasTilted = tilt.x !== this.#tilt.x || tilt.y !== this.#tilt.y;
    if (!hasTilted && pressed.length === 0 && held.length === this.#held.length) return;
    [this.#tilt, this.#held] = [tilt, held];
    const byName = Object.fromEntries(this.#names.map((name) => [name, held.includes(name)]));
    this.onChange({ ...tilt, held: byName as Record<Name, boolean> });
    for (const name of pressed) this.onPress(name);
  }
}
