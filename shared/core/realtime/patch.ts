// How one view becomes the next, in few bytes of MessagePack. docs/reference/protocol.md describes the format.
import { copyJson } from "../json.ts";

/**
 * A number is added, in eighths. A list is pairs of a place and a patch: the place is a list's index, the position
 * of an object's key, or a new key's name. `{to}` is a whole new value, and `{}` deletes. Anything else stands for itself.
 */
export type Patch = number | string | boolean | null | Patch[] | { to?: unknown };

const EIGHTHS = 8;

type Data = Record<string, unknown>;

const isObject = (value: unknown): value is Data => typeof value === "object" && value !== null;

/** Remembers the last view that was sent. */
export class Patcher {
  /** A list of one, so that the view itself is patched as any part of it is. */
  readonly #sent: unknown[] = [null];

  get view(): unknown {
    return this.#sent[0];
  }

  /** Gives what has changed since the last call. It keeps no part of `view`, and shares none with the patch. */
  patchTo(view: unknown): Patch {
    const patch = follow(this.#sent as unknown as Data, 0, view);
    return patch === undefined ? [] : patch;
  }
}

/** Makes `holder[key]` a copy of `next`, and says how. `undefined` if it is one already. */
function follow(holder: Data, key: string | number, next: unknown): Patch | undefined {
  const known = holder[key];
  if (known === next) return undefined;
  if (typeof known === "number" && typeof next === "number") {
    const eighths = (next - known) * EIGHTHS;
    holder[key] = next;
    return Number.isInteger(eighths) && known + eighths / EIGHTHS === next ? eighths : { to: next };
  }
  if (Array.isArray(known) && Array.isArray(next) && next.length >= known.length)
    return followList(known, next);
  if (isObject(known) && isObject(next) && !Array.isArray(known) && !Array.isArray(next))
    return followObject(known, next);
  holder[key] = copyJson(next);
  return whole(next);
}

function whole(value: unknown): Patch {
  return isObject(value) || typeof value === "number" ? { to: copyJson(value) } : (value as Patch);
}

function followList(known: unknown[], next: unknown[]): Patch | undefined {
  let pairs: Patch[] | undefined;
  for (let i = 0; i < next.length; i++) {
    const patch = follow(known as unknown as Data, i, next[i] ?? null);
    if (patch !== undefined) (pairs ??= []).push(i, patch);
  }
  return pairs;
}

function followObject(known: Data, next: Data): Patch | undefined {
  let pairs: Patch[] | undefined;
  let position = 0;
  for (const key in known) {
    const value = Object.hasOwn(next, key) ? next[key] : undefined;
    const patch = value === undefined ? {} : follow(known, key, value);
    if (value === undefined) delete known[key];
    if (patch !== undefined) (pairs ??= []).push(position, patch);
    position++;
  }
  for (const key in next) {
    // A key can be a player's word, and this one would change the object's prototype.
    if (next[key] === undefined || Object.hasOwn(known, key) || key === "__proto__") continue;
    known[key] = copyJson(next[key]);
    (pairs ??= []).push(key, whole(next[key]));
  }
  return pairs;
}

/** The next view. The old one stays as it is, and the two share all that has not changed. */
export function patched(old: unknown, patch: Patch): unknown {
  if (typeof patch === "number") return (old as number) + patch / EIGHTHS;
  if (!Array.isArray(patch)) return isObject(patch) ? patch.to : patch;
  if (patch.length === 0) return old;
  const keys = Array.isArray(old) ? null : Object.keys(old as Data);
  const next = (keys ? { ...(old as Data) } : [...(old as unknown[])]) as Data;
  for (let i = 0; i < patch.length; i += 2) {
    const place = patch[i] as string | number;
    const key = keys && typeof place === "number" ? (keys[place] as string) : place;
    const value = patched(next[key], patch[i + 1] as Patch);
    if (value === undefined) delete next[key];
    else next[key] = value;
  }
  return next;
}
