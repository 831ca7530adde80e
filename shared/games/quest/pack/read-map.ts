import { mapSchema } from "./pack.ts";

export interface MapReading {
  rows: string[] | null;
  warnings: string[];
  errors: string[];
}

export function readMap(text: string): MapReading {
  const rows = text.split("\n").map((line) => line.replace(/\s/g, "").toLowerCase());
  const { data } = mapSchema.safeParse(rows.filter((row) => row !== ""));
  return { rows: data ?? null, warnings: [], errors: data ? [] : ["The map is not a grid of c, m and n."] };
}
