/** A deep copy of plain JSON data; several times faster than `structuredClone` on small values. */
export function copyJson<T>(value: T): T {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(copyJson) as T;
  const copy: Record<string, unknown> = { ...(value as object) };
  for (const key of Object.keys(copy)) {
    const field = copy[key];
    if (field === undefined) delete copy[key];
    else if (typeof field === "object") copy[key] = copyJson(field);
  }
  return copy as T;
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
