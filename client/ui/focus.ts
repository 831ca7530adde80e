import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/**
 * A ref for a panel whose controls come and go, so that the keyboard never has to start again from the top
 * of the page. Focus that nothing holds goes to the nearest focusable part that is left of where it was,
 * or else to the control marked `data-first`, or else to the panel, which needs a `tabIndex` for that.
 */
export function useFocusHome<Panel extends HTMLElement>(): RefObject<Panel | null> {
  const ref = useRef<Panel>(null);
  useLayoutEffect(() => {
    const panel = ref.current;
    if (!panel) return undefined;
    let path: HTMLElement[] = [];
    const settle = (): void => {
      const held = document.activeElement;
      const isLost = path[0] === undefined || !path[0].isConnected || path[0].matches(":disabled");
      if (held !== panel && !(isLost && (held === document.body || held === path[0]))) return;
      const near = path.find((part) => part !== panel && panel.contains(part) && part.matches("[tabindex]"));
      (near ?? panel.querySelector<HTMLElement>("[data-first]:enabled") ?? panel).focus({
        preventScroll: true,
      });
    };
    const remember = (event: Event): void => {
      path = event.composedPath().filter((part) => part instanceof HTMLElement);
    };
    const observer = new MutationObserver(settle);
    observer.observe(panel, { childList: true, subtree: true, attributeFilter: ["disabled"] });
    addEventListener("focusin", remember);
    settle();
    return () => {
      observer.disconnect();
      removeEventListener("focusin", remember);
    };
  }, []);
  return ref;
}
