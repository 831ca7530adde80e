import type { Measure } from "../../../shared/core/game.ts";
import { clockText, counted } from "../../../shared/core/text.ts";

export function valueText(measure: Measure, value: number): string {
  if (measure !== "time") return counted(value, measure === "wins" ? "win" : "point");
  return `${clockText(value)}.${String(Math.floor((value % 1000) / 10)).padStart(2, "0")}`;
}

export function dayText(at: number): string {
  const year = new Date(at).getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return new Date(at).toLocaleDateString("en-GB", { day: "numeric", month: "short", year });
}
