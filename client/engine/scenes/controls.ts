import type { Point } from "../../../shared/scenes/shapes.ts";
import type { Camera } from "./camera.ts";

/**
 * What sets off each action. An input is a key's `code` such as `KeyW`, one of `Shift`, `Control` and `Alt`,
 * or a gamepad's button such as `Pad0`. Inputs joined by `+` must be down together.
 */
export type Bindings<Action extends string> = Record<Action, readonly string[]>;

const CLICKS_KEPT = 32;
const DEAD_ZONE = 0.25;
/** These go with a browser's own shortcuts, so a binding that does not name them gives way. */
const COMMAND_KEYS = ["Control", "Alt", "Meta"];

export const inputOf = ({ code }: KeyboardEvent): string =>
  code.replace(/^(Shift|Control|Alt|Meta)(?:Left|Right)$/, "$1");

/** Keyboard, pointer and gamepad, for one scene. Keys count wherever the focus is, except in forms and dialogs. */
export class Controls<Action extends string> {
  /** Can be changed at any time. */
  bindings: Bindings<Action>;
  onPress: (action: Action) => void = () => {};
  onRelease: (action: Action) => void = () => {};
  /** The pointer has gone down, at this point of the scene. */
  onPoint: (at: Point) => void = () => {};
  readonly #element: HTMLElement;
  readonly #camera: Camera;
  readonly #stop = new AbortController();
  readonly #keys = new Set<string>();
  #buttons = new Set<string>();
  #stick: Point = { x: 0, y: 0 };
  #held = new Set<Action>();
  #pointer: Point | null = null;
  #pressedBy: number | null = null;
  #clicks: number[] = [];

  constructor(element: HTMLElement, camera: Camera, bindings: Bindings<Action>) {
    this.#element = element;
    this.#camera = camera;
    this.bindings = bindings;
    const options = { signal: this.#stop.signal };
    addEventListener("keydown", (event) => this.#keyDown(event), options);
    addEventListener("keyup", (event) => this.#keyUp(inputOf(event)), options);
    // A key that goes up while another window has the focus is never heard of.
    addEventListener("blur", () => this.#change(() => this.#keys.clear()), options);
    element.addEventListener("pointerdown", (event) => this.#pointerDown(event), options);
    element.addEventListener("pointermove", (event) => event.isPrimary && this.#point(event), options);
    element.addEventListener("lostpointercapture", () => (this.#pressedBy = null), options);
    element.addEventListener("contextmenu", (event) => event.preventDefault(), options);
  }

  isHeld(action: Action): boolean {
    return this.#held.has(action);
  }

  /** Where the pointer is in the scene, now: it changes when the camera does. */
  get pointer(): Point | null {
    return this.#pointer && this.#camera.toScene(this.#pointer);
  }

  get isPointerDown(): boolean {
    return this.#pressedBy !== null;
  }

  /** A gamepad's left stick, each axis from -1 to 1. */
  get stick(): Point {
    return this.#stick;
  }

  /** When the last clicks or taps began, oldest first, by `performance.now`. */
  clickTimes(count: number): number[] {
    return this.#clicks.slice(Math.max(0, this.#clicks.length - count));
  }

  /** Gamepads have no events. Call this each frame. */
  poll(): void {
    const pads = (navigator.getGamepads?.() ?? []).flatMap((pad) => pad ?? []);
    const buttons = pads.flatMap((pad) =>
      pad.buttons.flatMap(({ pressed }, i) => (pressed ? `Pad${i}` : [])),
    );
    const [x = 0, y = 0] = pads.find(({ axes: [a = 0, b = 0] }) => Math.hypot(a, b) > DEAD_ZONE)?.axes ?? [];
    this.#stick = { x, y };
    if (buttons.length + this.#buttons.size > 0) this.#change(() => (this.#buttons = new Set(buttons)));
  }

  stop(): void {
    this.#stop.abort();
  }

  #keyDown(event: KeyboardEvent): void {
    const target = event.target as Element;
    const isControls = /^(?:Enter|Space)$/.test(event.code) && target.closest?.("button, a, summary");
    if (isControls || target.closest?.("input, textarea, select, dialog")) return;
    const input = inputOf(event);
    this.#change(() => this.#keys.add(input));
    const isOurs = [...this.#held].some((action) =>
      this.bindings[action].some((binding) => binding.split("+").includes(input)),
    );
    if (isOurs) event.preventDefault();
  }

  /** Keys that went with a shortcut end with it: macOS never says that they came up. */
  #keyUp(input: string): void {
    this.#change(() => (COMMAND_KEYS.includes(input) ? this.#keys.clear() : this.#keys.delete(input)));
  }

  #change(change: () => unknown): void {
    change();
    const isDown = (input: string): boolean => this.#keys.has(input) || this.#buttons.has(input);
    const matches = (binding: string): boolean => {
      const inputs = binding.split("+");
      return inputs.every(isDown) && COMMAND_KEYS.every((key) => !isDown(key) || inputs.includes(key));
    };
    const before = this.#held;
    this.#held = new Set(
      (Object.keys(this.bindings) as Action[]).filter((action) => this.bindings[action].some(matches)),
    );
    for (const action of before) if (!this.#held.has(action)) this.onRelease(action);
    for (const action of this.#held) if (!before.has(action)) this.onPress(action);
  }

  #pointerDown(event: PointerEvent): void {
    if (!event.isPrimary || event.button !== 0) return;
    this.#element.setPointerCapture(event.pointerId);
    this.#pressedBy = event.pointerId;
    this.#clicks = [...this.clickTimes(CLICKS_KEPT - 1), event.timeStamp];
    this.onPoint(this.#camera.toScene(this.#point(event)));
  }

  #point({ clientX, clientY }: PointerEvent): Point {
    const { left, top } = this.#element.getBoundingClientRect();
    return (this.#pointer = { x: clientX - left, y: clientY - top });
  }
}
