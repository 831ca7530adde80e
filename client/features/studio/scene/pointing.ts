// The stage's pointer: it pans and zooms, and hands everything else to the tool's gesture.
import { distance, type Point } from "../../../../shared/scenes/shapes.ts";
import { type Editing, isPainting, SELECT } from "./editing.ts";
import type { Gesture, Gestures } from "./gestures.ts";
import type { Preview } from "./preview.ts";

/** In CSS pixels. A press that strays less is a click. */
const SLACK = 3;
const WHEEL_STEP = 60;
const PINCH_STEP = 1.3;

export class Pointing {
  /** In the scene, while it is over the stage. */
  at: Point | null = null;
  readonly #element: HTMLElement;
  readonly #editing: Editing;
  readonly #preview: Preview;
  readonly #gestures: Gestures;
  readonly #stop = new AbortController();
  /** Those that are down, and where on the stage. */
  readonly #down = new Map<number, Point>();
  #press: { gesture: Gesture; from: Point; hasMoved: boolean } | null = null;
  #isSpaceDown = false;
  #wheel = 0;
  #pinch = 0;

  constructor(element: HTMLElement, editing: Editing, preview: Preview, gestures: Gestures) {
    [this.#element, this.#editing, this.#preview, this.#gestures] = [element, editing, preview, gestures];
    const options = { signal: this.#stop.signal };
    element.addEventListener("pointerdown", (event) => this.#begin(event), options);
    element.addEventListener("pointermove", (event) => this.#move(event), options);
    element.addEventListener("pointerup", (event) => this.#end(event, true), options);
    element.addEventListener("pointercancel", (event) => this.#end(event, false), options);
    element.addEventListener("pointerleave", (event) => this.#hover(null, event), options);
    element.addEventListener("contextmenu", (event) => event.preventDefault(), options);
    element.addEventListener("wheel", (event) => this.#turn(event), { ...options, passive: false });
    for (const type of ["keydown", "keyup"] as const)
      addEventListener(type, (event) => this.#key(event), options);
    addEventListener("blur", () => (this.#isSpaceDown = false), options);
  }

  /** Says whether there was a gesture to call off. */
  cancel(): boolean {
    const press = this.#press;
    this.#press = null;
    this.#down.clear();
    this.#gestures.clear();
    return press !== null;
  }

  stop(): void {
    this.#stop.abort();
  }

  #key(event: KeyboardEvent): void {
    if (event.code !== "Space") return;
    const isTyping = (event.target as Element).closest?.("input, textarea, select, dialog");
    this.#isSpaceDown = event.type === "keydown" && !isTyping;
    // Over the stage it is for panning, and not for the button that has the focus.
    if (this.at && !isTyping) event.preventDefault();
  }

  #pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.#element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  #begin(event: PointerEvent): void {
    if (!this.#preview.isShown.peek()) return;
    const from = this.#pointOf(event);
    const tool = this.#editing.tool.peek();
    const [paints, pans] = [isPainting(tool), tool.kind === "pan"];
    this.#element.focus({ preventScroll: true });
    this.#element.setPointerCapture(event.pointerId);
    this.#down.set(event.pointerId, from);
    this.#press = null;
    this.#gestures.clear();
    const [a, b] = this.#down.values();
    if (a && b) return void (this.#pinch = distance(a, b));
    const isOtherButton = event.button === 1 || (event.button === 2 && !paints);
    if (event.button === 2 && !paints && !pans) this.#editing.tool.value = SELECT;
    if (isOtherButton || this.#isSpaceDown || pans) return;
    const gesture = this.#gestures.begin(this.#preview.live.camera.toScene(from), event);
    this.#press = { gesture, from, hasMoved: paints };
  }

  #move(event: PointerEvent): void {
    const { camera } = this.#preview.live;
    const [to, last, press] = [this.#pointOf(event), this.#down.get(event.pointerId), this.#press];
    if (!last) return this.#hover(camera.toScene(to), event);
    this.#down.set(event.pointerId, to);
    if (press) {
      this.#show(camera.toScene(to));
      press.hasMoved ||= distance(to, press.from) > SLACK;
      if (press.hasMoved) press.gesture.move?.(camera.toScene(to), event);
      return;
    }
    const share = this.#down.size * camera.zoom;
    camera.moveBy((last.x - to.x) / share, (last.y - to.y) / share);
    const [a, b] = this.#down.values();
    const spread = a && b ? distance(a, b) / this.#pinch : 1;
    if (a && b && (spread > PINCH_STEP || spread < 1 / PINCH_STEP)) {
      camera.zoomStep(spread > 1 ? 1 : -1, { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
      this.#pinch = distance(a, b);
    }
    this.#preview.wake();
  }

  #end(event: PointerEvent, isDone: boolean): void {
    const press = this.#press;
    if (!this.#down.delete(event.pointerId)) return;
    this.#press = null;
    if (isDone) press?.gesture.end(press.hasMoved);
    this.#gestures.clear();
  }

  #hover(at: Point | null, event: PointerEvent): void {
    if (this.#press || !this.#preview.isShown.peek()) return;
    this.#show(at);
    this.#element.style.cursor = this.#gestures.hover(at, event);
  }

  #show(at: Point | null): void {
    this.at = at;
    this.#editing.session.show({ cursor: at && { x: Math.round(at.x), y: Math.round(at.y) } });
  }

  /** The wheel scrolls, and with Control, which is also what a touchpad's pinch sends, it zooms. */
  #turn(event: WheelEvent): void {
    event.preventDefault();
    const { camera } = this.#preview.live;
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32;
    const [dx, dy] = [event.deltaX * unit, event.deltaY * unit];
    if (!event.ctrlKey && !event.metaKey) {
      const [x, y] = event.shiftKey && dx === 0 ? [dy, 0] : [dx, dy];
      camera.moveBy(x / camera.zoom, y / camera.zoom);
    } else if (Math.abs((this.#wheel += dy)) >= WHEEL_STEP) {
      camera.zoomStep(this.#wheel < 0 ? 1 : -1, this.#pointOf(event));
      this.#wheel = 0;
    }
    this.#preview.wake();
  }
}
