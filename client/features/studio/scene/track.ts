import type { ReadonlySignal } from "@preact/signals";

/** Makes the effect or the component that calls it follow signals whose values it has no use for. */
export function track(...signals: ReadonlySignal<unknown>[]): unknown[] {
  return signals.map((each) => each.value);
}
