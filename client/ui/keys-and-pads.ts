import type { Point } from "../../shared/scenes/shapes.ts";

/**
 * What sets off each action. An input is a key's `code` such as `KeyW`, one of `Shift`, `Control` and `Alt`,
 * or a gamepad's button such as `Pad0`. Inputs joined by `+` must be down together.
 */
export type Bindings<Action extends string> = Record<Action, readonly string[]>;

/** The share of a stick's travel that counts as none. */
export const DEAD_ZONE = 0.25;
const FORMS = "input, textarea, select, dialog, [contenteditable]";
/** These go with a browser's own shortcuts, so a binding that does not name them gives way. */
const COMMAND_KEYS = ["Control", "Alt", "Meta"];

export const inputOf = ({ code }: { code: string }): string =>
  code.replace(/^(Shift|Control|Alt|Meta)(?:Left|Right)$/, "$1");

const isIn = ({ target }: Event, selector: string): boolean =>
  Boolean((target as Element).closest?.(selector));

/** The keyboard and gamepads, as actions. Keys count wherever the focus is, except in forms and dialogs. */
export class KeysAndPads<Action extends string> {
  /** Can be changed at any time. */
  bindings: Bindings<Action>;
  onPress: (action: Action) => void = () => {};
  onRelease: (action: Action) => void = () => {};
  /** An action or the stick may have changed. It comes once, after all of an event's presses and releases. */
  onInput: () => void = () => {};
  readonly #stop = new AbortController();
  /** Aborts at `stop`, for other listeners that should end with these. */
  readonly stopped: AbortSignal = this.#stop.signal;
  readonly #keys = new Set<string>();
  #buttons = new Set<string>();
  #stick: Point = { x: 0, y: 0 };
  #held = new Set<Action>();
  readonly #onlyPad: number | undefined;

  /** With a gamepad's `index`, it hears that one alone, and no keys. */
  constructor(bindings: Bindings<Action>, onlyPad?: number) {
    this.bindings = bindings;
    this.#onlyPad = onlyPad;
    const options = { signal: this.stopped };
    if (onlyPad === undefined) addEventListener("keydown", (event) => this.#keyDown(event), options);
    addEventListener("keyup", (event) => this.#keyUp(inputOf(event)), options);
    addEventListener("focusin", (event) => isIn(event, FORMS) && this.#dropKeys(), options);
    // A key that goes up while another window or the browser's menu has the focus is never heard of.
    addEventListener("blur", () => this.#dropKeys(), options);
    addEventListener("contextmenu", (event) => event.defaultPrevented || this.#dropKeys(), options);
    // A hidden tab has no frames in which to poll.
    addEventListener("visibilitychange", () => this.release(), options);
  }

  isHeld(action: Action): boolean {
    return this.#held.has(action);
  }

  /** A gamepad's left stick, each axis from -1 to 1. */
  get stick(): Point {
    return this.#stick;
  }

  /** Gamepads have no events. Call this each frame. */
  poll(): void {
    const pads = (navigator.getGamepads?.() ?? [])
      .flatMap((pad) => pad ?? [])
      .filter(({ index }) => this.#onlyPad === undefined || index === this.#onlyPad);
    const buttons = pads.flatMap((pad) =>
      pad.buttons.flatMap(({ pressed }, i) => (pressed ? `Pad${i}` : [])),
    );
    const [x = 0, y = 0] = pads.find(({ axes: [a = 0, b = 0] }) => Math.hypot(a, b) > DEAD_ZONE)?.axes ?? [];
    const hasMoved = x !== this.#stick.x || y !== this.#stick.y;
    this.#stick = { x, y };
    if (hasMoved || buttons.length + this.#buttons.size > 0)
      this.#change(() => (this.#buttons = new Set(buttons)));
  }

  /** Lets go of everything. What is still down on a gamepad comes back at the next `poll`. */
  release(): void {
    this.#stick = { x: 0, y: 0 };
    this.#buttons.clear();
    this.#dropKeys();
  }

  stop(): void {
    this.#stop.abort();
  }

  #dropKeys(): void {
    this.#change(() => this.#keys.clear());
  }

  #keyDown(event: KeyboardEvent): void {
    const isControls = /^(?:Enter|Space)$/.test(event.code) && isIn(event, "button, a, summary");
    if (isControls || isIn(event, FORMS)) return;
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
    this.onInput();
  }
}
