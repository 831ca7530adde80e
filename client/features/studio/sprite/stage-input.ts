// Mouse, pen and fingers on the stage: one paints; two fingers, the middle button or Space pan; the wheel zooms.
import type { Signal } from "@preact/signals";
import { distance, type Point } from "../../../../shared/scenes/shapes.ts";
import type { Easel } from "./easel.ts";
import type { Lens } from "./lens.ts";

/** Of a wheel's turn, for one step of zoom. A trackpad sends many small ones. */
const WHEEL_STEP = 50;

/** `hover` follows the pointer, in the picture's pixels. Gives the function that stops listening. */
export function listenToStage(
  stage: HTMLElement,
  easel: Easel,
  lens: Lens,
  hover: Signal<Point | null>,
): () => void {
  const { painter } = easel;
  const pressed = new Map<number, Point>();
  const stop = new AbortController();
  const options = { signal: stop.signal, passive: false };
  let holder = "";
  let isPanning = false;
  let isSpaceDown = false;
  let pinch = { span: 1, zoom: 1 };
  let wheel = 0;

  const placeOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = stage.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  const showPanning = (): void => void stage.classList.toggle("panning", isPanning || isSpaceDown);

  function down(event: PointerEvent): void {
    // A pen comes before the hand that rests beside it.
    if (event.pointerType === "pen" && holder === "touch") pressed.clear();
    if (pressed.size > 1 || (pressed.size === 1 && (holder !== "touch" || event.pointerType !== "touch")))
      return;
    const [place, [first]] = [placeOf(event), pressed.values()];
    pressed.set(event.pointerId, place);
    stage.setPointerCapture(event.pointerId);
    holder = event.pointerType;
    isPanning = first !== undefined || event.button === 1 || isSpaceDown;
    showPanning();
    painter.cancel();
    if (first) pinch = { span: Math.max(1, distance(first, place)), zoom: lens.view.value.zoom };
    if (!isPanning) easel.startStroke(lens.toPicture(place), event);
  }

  function move(event: PointerEvent): void {
    const [place, last] = [placeOf(event), pressed.get(event.pointerId)];
    hover.value = lens.toPicture(place);
    if (!last) return;
    pressed.set(event.pointerId, place);
    if (!isPanning) {
      // A browser joins quick moves into one event a frame. A page on plain HTTP cannot ask for the parts.
      const parts = "getCoalescedEvents" in event ? event.getCoalescedEvents() : [];
      for (const part of [...parts.slice(0, -1), event])
        painter.move(lens.toPicture(placeOf(part)), event.shiftKey);
      return;
    }
    lens.panBy((place.x - last.x) / pressed.size, (place.y - last.y) / pressed.size);
    const [a, b] = pressed.values();
    if (a && b)
      lens.zoomNear((pinch.zoom * distance(a, b)) / pinch.span, { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
  }

  function up(event: PointerEvent): void {
    if (!pressed.delete(event.pointerId)) return;
    if (event.type === "pointerup") painter.up();
    else painter.cancel();
    isPanning &&= pressed.size > 0;
    showPanning();
  }

  function turn(event: WheelEvent): void {
    event.preventDefault();
    if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY))
      return lens.panBy(-event.deltaX, -event.deltaY);
    // A pinch on a trackpad comes as a slow wheel with Ctrl held.
    wheel +=
      event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? (event.ctrlKey ? 4 : 1) : WHEEL_STEP);
    if (Math.abs(wheel) < WHEEL_STEP) return;
    lens.step(wheel < 0 ? 1 : -1, placeOf(event));
    wheel = 0;
  }

  function key(event: KeyboardEvent): void {
    if (event.code !== "Space") return;
    const isTyping = document.activeElement?.matches("textarea, [type=text], [type=number]") ?? false;
    const isOurs = isSpaceDown || (stage.matches(":hover") && !isTyping);
    if (isOurs) event.preventDefault();
    isSpaceDown = isOurs && event.type === "keydown";
    showPanning();
  }

  stage.addEventListener("pointerdown", down, options);
  stage.addEventListener("pointermove", move, options);
  stage.addEventListener("pointerup", up, options);
  stage.addEventListener("pointercancel", up, options);
  stage.addEventListener("pointerleave", () => (hover.value = null), options);
  stage.addEventListener("wheel", turn, options);
  stage.addEventListener("contextmenu", (event) => event.preventDefault(), options);
  addEventListener("keydown", key, options);
  addEventListener("keyup", key, options);
  addEventListener("blur", () => (isSpaceDown = false), options);
  return () => stop.abort();
}
