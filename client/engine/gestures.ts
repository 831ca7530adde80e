import type { Point } from "../../shared/scenes/shapes.ts";

export const HOLD_MS = 350;
const MOUSE_SLOP = 6;
const TOUCH_SLOP = 12;
const [LEFT, RIGHT, MIDDLE] = [1, 2, 4];

/** A kind of press. `both` is the middle button too, and `point` is a click with Alt or Shift. */
export type Stroke = "left" | "right" | "both" | "point" | "tap" | "hold";

/** What `watchGestures` calls. Points are CSS pixels from the element's corner. */
export interface GestureListener {
  hover(at: Point | null): void;
  /** A stroke has begun here, and may yet be called off with `null`. */
  press(at: Point | null, stroke?: Stroke): void;
  stroke(at: Point, stroke: Stroke): void;
  canPan(): boolean;
  pan(dx: number, dy: number): void;
  pinch(factor: number, around: Point): void;
  wheel(direction: 1 | -1, around: Point): void;
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** Turns mouse, touch and pen input on an element into strokes, drags and pinches, until `signal` aborts. */
export function watchGestures(element: HTMLElement, listener: GestureListener, signal: AbortSignal): void {
  const mouse = new Mouse(listener);
  const fingers = new Fingers(listener);
  const pointOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    handle: (event: HTMLElementEventMap[Type]) => void,
  ): void => element.addEventListener(type, handle, { signal, passive: false });

  on("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    if (event.pointerType === "mouse") mouse.update(event, pointOf(event));
    else fingers.down(event.pointerId, pointOf(event), event.timeStamp);
  });
  on("pointermove", (event) => {
    // A drag that began elsewhere, such as a selection of text, is not ours.
    const isForeign = event.buttons !== 0 && !element.hasPointerCapture(event.pointerId);
    if (event.pointerType !== "mouse") fingers.move(event.pointerId, pointOf(event));
    else if (!isForeign) mouse.update(event, pointOf(event));
  });
  on("pointerup", (event) =>
    event.pointerType === "mouse"
      ? mouse.update(event, pointOf(event))
      : fingers.up(event.pointerId, event.timeStamp),
  );
  on("pointercancel", () => {
    mouse.cancel();
    fingers.cancel();
  });
  on("pointerleave", (event) => event.pointerType === "mouse" && listener.hover(null));
  for (const type of ["contextmenu", "selectstart"] as const) on(type, (event) => event.preventDefault());
  on("mousedown", (event) => event.button === 1 && event.preventDefault());

  let turned = 0;
  on("wheel", (event) => {
    event.preventDefault();
    // A trackpad's pinch arrives as a wheel with Ctrl, and its scroll as many small turns.
    if (event.ctrlKey)
      return listener.pinch(Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 100), pointOf(event));
    turned += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 40;
    if (Math.abs(turned) < 50) return;
    listener.wheel(turned < 0 ? 1 : -1, pointOf(event));
    turned = 0;
  });
  signal.addEventListener("abort", () => fingers.cancel());
}

/** A second button gives no `pointerdown` of its own, so this follows the `buttons` of every event. */
class Mouse {
  readonly #listener: GestureListener;
  #buttons = 0;
  /** What releasing a button would do. */
  #stroke: Stroke | null = null;
  #from: Point = { x: 0, y: 0 };
  #isPanning = false;

  constructor(listener: GestureListener) {
    this.#listener = listener;
  }

  update(event: PointerEvent, at: Point): void {
    const [before, now] = [this.#buttons, event.buttons & (LEFT | RIGHT | MIDDLE)];
    this.#buttons = now;
    if (now & ~before) this.#begin(event, at);
    else if (before & ~now) this.#end(at);
    else this.#move(at);
  }

  cancel(): void {
    this.#buttons = 0;
    this.#stroke = null;
    this.#isPanning = false;
  }

  #begin({ ctrlKey, altKey, shiftKey }: PointerEvent, at: Point): void {
    this.#from = at;
    this.#stroke = null;
    if (this.#buttons === RIGHT || (this.#buttons === LEFT && ctrlKey))
      return this.#listener.stroke(at, "right");
    if (this.#buttons === LEFT && (altKey || shiftKey)) return this.#listener.stroke(at, "point");
    this.#stroke = this.#buttons === LEFT ? "left" : "both";
    this.#listener.press(at, this.#stroke);
  }

  #move(at: Point): void {
    if (this.#stroke && this.#listener.canPan() && distance(at, this.#from) > MOUSE_SLOP) {
      this.#stroke = null;
      this.#isPanning = true;
      this.#listener.press(null);
    }
    if (this.#isPanning) {
      this.#listener.pan(at.x - this.#from.x, at.y - this.#from.y);
      this.#from = at;
    }
    if (this.#stroke) this.#listener.press(at, this.#stroke);
    this.#listener.hover(at);
  }

  #end(at: Point): void {
    if (this.#stroke) this.#listener.stroke(at, this.#stroke);
    this.#listener.press(null);
    this.#stroke = null;
    this.#isPanning = false;
  }
}

/**
 * On a slow page a timer can fire while input that came long before it is still queued. So time that has passed
 * on the page proves no hold: a lifted finger is judged by its events' own times, and a resting one only once
 * the queue has been read.
 */
class Fingers {
  readonly #listener: GestureListener;
  readonly #down = new Map<number, Point>();
  /** Where the one finger came down, while it can still become a tap or a hold. */
  #start: Point | null = null;
  #startedAt = 0;
  #cancelHold = (): void => {};

  constructor(listener: GestureListener) {
    this.#listener = listener;
  }

  down(id: number, at: Point, time: number): void {
    this.#down.set(id, at);
    if (this.#down.size > 1) return this.#finish(null);
    this.#start = at;
    this.#startedAt = time;
    this.#listener.press(at, "tap");
    this.#cancelHold = afterPendingInput(HOLD_MS, () => this.#finish("hold"));
  }

  move(id: number, at: Point): void {
    const from = this.#down.get(id);
    if (!from || (this.#start && distance(at, this.#start) <= TOUCH_SLOP)) return;
    if (this.#start) this.#finish(null);
    this.#down.set(id, at);
    this.#listener.pan((at.x - from.x) / this.#down.size, (at.y - from.y) / this.#down.size);
    const other = [...this.#down].find(([finger]) => finger !== id)?.[1];
    if (!other || distance(from, other) === 0) return;
    this.#listener.pinch(distance(at, other) / distance(from, other), {
      x: (at.x + other.x) / 2,
      y: (at.y + other.y) / 2,
    });
  }

  up(id: number, time: number): void {
    this.#down.delete(id);
    this.#finish(time - this.#startedAt < HOLD_MS ? "tap" : "hold");
  }

  cancel(): void {
    this.#down.clear();
    this.#finish(null);
  }

  #finish(stroke: Stroke | null): void {
    this.#cancelHold();
    if (this.#start && stroke) this.#listener.stroke(this.#start, stroke);
    this.#listener.press(null);
    this.#start = null;
  }
}

/**
 * Waits `ms`, and then for the input that came meanwhile. A browser delivers moves at the start of a frame, and
 * may keep some back until the page has dealt with those before, which takes a second frame. Returns the
 * function that calls it off.
 */
function afterPendingInput(ms: number, then: () => void): () => void {
  let frame = 0;
  const timer = setTimeout(() => {
    frame = requestAnimationFrame(() => (frame = requestAnimationFrame(then)));
  }, ms);
  return () => {
    clearTimeout(timer);
    cancelAnimationFrame(frame);
  };
}
