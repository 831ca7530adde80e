import { type Signal, signal } from "@preact/signals";

/** A value that this browser keeps, in step across its tabs. Where storage is barred, it lasts for the visit. */
export interface Saved<T> {
  readonly value: T;
  set(value: T): void;
}

export function saved<T>(name: string, fallback: T): Saved<T> {
  const key = `parea.${name}`;
  const read = (): T => {
    try {
      const value = JSON.parse(localStorage.getItem(key) ?? "null") as T | null;
      const fits = typeof value === typeof fallback && Array.isArray(value) === Array.isArray(fallback);
      return fits && value !== null ? value : fallback;
    } catch {
      return fallback;
    }
  };
  const current: Signal<T> = signal(read());
  addEventListener("storage", (event) => {
    if (event.key === key) current.value = read();
  });
  return {
    get value() {
      return current.value;
    },
    set(value) {
      current.value = value;
      try {
        localStorage.setItem(key, JSON.stringify(value));
      } catch {
        // The signal still has it.
      }
    },
  };
}
