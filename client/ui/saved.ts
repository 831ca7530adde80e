import { type Signal, signal } from "@preact/signals";

/** A value that this browser keeps, in step across its tabs. Where storage is barred, it lasts for the visit. */
export interface Saved<T> {
  readonly value: T;
  set(value: T): void;
}

const ROOT_PREFIX = "parea.";
/** A copy of the root's keys from when all servers at an origin shared them. */
const ONCE_SHARED = "parea:once-shared";

/** Servers under different paths of one origin have one storage, so each has its own keys in it. */
const path = new URL(document.baseURI).pathname;
const prefix = path === "/" ? ROOT_PREFIX : `parea:${path}:`;

function unlessBarred<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** A server under a path starts from what was shared. The root's page sets that aside before it adds its own. */
function onceShared(): Record<string, string> {
  const copy = localStorage.getItem(ONCE_SHARED);
  if (copy !== null) return JSON.parse(copy) as Record<string, string>;
  return Object.fromEntries(
    Object.entries<string>(localStorage).filter(([key]) => key.startsWith(ROOT_PREFIX)),
  );
}

if (path === "/") unlessBarred(() => localStorage.setItem(ONCE_SHARED, JSON.stringify(onceShared())));

/** A signal whose value the browser keeps between visits. */
export function saved<T>(name: string, fallback: T): Saved<T> {
  const earlier = (): string | undefined => (path === "/" ? undefined : onceShared()[ROOT_PREFIX + name]);
  return stored(() => localStorage, prefix + name, fallback, earlier);
}

/** The same for one tab, until it closes. */
export function savedInTab<T>(name: string, fallback: T): Saved<T> {
  return stored(() => sessionStorage, prefix + name, fallback);
}

function stored<T>(
  storage: () => Storage,
  key: string,
  fallback: T,
  earlier?: () => string | undefined,
): Saved<T> {
  const read = (): T => {
    const value = unlessBarred(() => JSON.parse(storage().getItem(key) ?? earlier?.() ?? "null") as T | null);
    const fits = typeof value === typeof fallback && Array.isArray(value) === Array.isArray(fallback);
    return (fits ? value : null) ?? fallback;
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
      unlessBarred(() => storage().setItem(key, JSON.stringify(value)));
    },
  };
}
