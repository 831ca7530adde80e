/** The first part of a value that JSON would drop or change, such as `a Set at "seen"`. Otherwise `null`. */
export function lostInJson(value: unknown, path: string[] = []): string | null {
  const here = (what: string): string => (path.length === 0 ? what : `${what} at "${path.join(".")}"`);
  if (typeof value === "number") return Number.isFinite(value) ? null : here(String(value));
  if (value === null || typeof value === "string" || typeof value === "boolean") return null;
  if (typeof value !== "object") return here(value === undefined ? "undefined" : `a ${typeof value}`);

  const kind = (Object.getPrototypeOf(value) as object | null)?.constructor.name ?? "Object";
  if (kind !== "Object" && kind !== "Array") return here(`a ${kind}`);
  // An object's field that is undefined reads the same once it is gone. In a list it becomes null.
  const parts = Array.isArray(value)
    ? [...value.entries()]
    : Object.entries(value).filter(([, part]) => part !== undefined);
  for (const [key, part] of parts) {
    const lost = lostInJson(part, [...path, String(key)]);
    if (lost) return lost;
  }
  return null;
}
