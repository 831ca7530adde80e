// The second half of a double tap does nothing, whatever has come to lie under the finger meanwhile.
export const DOUBLE_TAP_MS = 400;
const SAME_SPOT_PIXELS = 24;
/** `data-tap` marks anything else that acts when it is tapped. */
const CONTROLS = "button, a, summary, .switch, .choice, [data-tap]";

/** Controls inside an element with `data-repeats`, such as a pad of arrows, take taps as fast as they come. */
export function ignoreDoubleTaps(): void {
  let first: { click: MouseEvent; group: Element | null } | undefined;
  let second: PointerEvent | undefined;

  function press(event: PointerEvent): void {
    const isSecond =
      first !== undefined &&
      event.timeStamp - first.click.timeStamp < DOUBLE_TAP_MS &&
      Math.hypot(event.clientX - first.click.clientX, event.clientY - first.click.clientY) <
        SAME_SPOT_PIXELS &&
      !first.group?.contains(event.target as Node);
    second = isSecond ? event : undefined;
    // Boards and scenes go by presses, and not by clicks.
    if (isSecond) event.stopPropagation();
  }

  function click(event: MouseEvent): void {
    // The keyboard's clicks have no count.
    if (event.detail === 0) return;
    // A mouse counts its own clicks. Safari does not count taps.
    if (second && (second.pointerType !== "mouse" || event.detail > 1)) {
      event.preventDefault();
      return event.stopPropagation();
    }
    const target = event.target as Element;
    // A click on a dialog itself is one on its backdrop.
    const isOnControl = target.closest(CONTROLS) !== null || target.matches("dialog");
    first = isOnControl ? { click: event, group: target.closest("[data-repeats]") } : undefined;
  }

  addEventListener("pointerdown", press, { capture: true });
  addEventListener("click", click, { capture: true });
}
