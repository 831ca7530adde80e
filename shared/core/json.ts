/** Far more than data has, and far less than overflows the stack of whatever encodes it. */
const DEEPEST = 256;

/**
 * A deep copy of plain JSON data; several times faster than `structuredClone` on small values. Like
 * `JSON.stringify` it leaves out functions and symbols, and throws on a BigInt or a cycle. So whatever it
 * returns can be stored and sent.
 */
export function copyJson<T>(value: T): T {
  return copyAt(value, 0) as T;
}

function copyAt(value: unknown, depth: number): unknown {
  if (typeof value === "bigint") throw new TypeError(`The BigInt ${value}n is not plain JSON.`);
  if (typeof value === "function" || typeof value === "symbol") return undefined;
  if (typeof value !== "object" || value === null) return value;
  if (depth > DEEPEST) throw new TypeError(`A value holds itself, or is nested over ${DEEPEST} deep.`);
  if (Array.isArray(value)) return value.map((item) => copyAt(item, depth + 1));
  const copy: Record<string, unknown> = { ...value };
  for (const key in copy) {
    if (typeof copy[key] === "number") continue;
    const field = copyAt(copy[key], depth + 1);
    if (field === undefined) delete copy[key];
    else copy[key] = field;
  }
  return copy;
}

/** The path to the first place where two values differ, such as `events[0].x`, or `null`. Key order is free. */
export function firstDifference(a: unknown, b: unknown, path = ""): string | null {
  if (a === b) return null;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return path;
  if (Array.isArray(a) !== Array.isArray(b)) return path;
  const left = a as Record<string, unknown>;
  const right = b as Record<string, unknown>;
  for (const key of new Set([...Object.keys(a), ...Object.keys(b)])) {
    if (left[key] === right[key]) continue;
    const step = Array.isArray(a) ? `[${key}]` : `${path === "" ? "" : "."}${key}`;
    const found = firstDifference(left[key], right[key], path + step);
    if (found !== null) return found;
  }
  return null;
}
