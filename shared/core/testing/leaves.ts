// The single values inside JSON data, and the paths to them.
type Data = Record<string, unknown>;

export interface Leaf {
  path: string[];
  value: unknown;
}

export function leavesOf(value: unknown, path: string[] = []): Leaf[] {
  if (typeof value !== "object" || value === null) return [{ path, value }];
  return Object.entries(value).flatMap(([key, part]) => leavesOf(part, [...path, key]));
}

export function leavesUnder(data: unknown, paths: string[][]): Leaf[] {
  return paths.flatMap((path) => leavesOf(valueAt(data, path), path));
}

export function valueAt(data: unknown, path: string[]): unknown {
  return path.reduce((part, key) => (part as Data | null | undefined)?.[key], data);
}

export function setAt(data: unknown, path: string[], value: unknown): void {
  (valueAt(data, path.slice(0, -1)) as Data)[path.at(-1) as string] = value;
}
