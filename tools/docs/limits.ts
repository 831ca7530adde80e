import { readFileSync } from "node:fs";
import { LIMITS } from "../../shared/core/limits.ts";
import { code, commentBefore, table } from "./markdown.ts";

const UNITS = ["bytes", "KB", "MB", "GB"];

function amount(name: string, value: number): string {
  if (!name.endsWith("Bytes")) return value.toLocaleString("en");
  const power = Math.floor(Math.log2(value) / 10);
  return `${value / 1024 ** power} ${UNITS[power]}`;
}

export function describeLimits(): string {
  const source = readFileSync(new URL("../../shared/core/limits.ts", import.meta.url), "utf8");
  const rows = Object.entries(LIMITS).map(([name, value]) => {
    const meaning = commentBefore(source, new RegExp(`^  ${name}:`, "m"));
    if (!meaning) throw new Error(`The limit ${name} needs a doc comment.`);
    return [code(name), amount(name, value), meaning];
  });
  return table(["Name", "Default", "Limits"], rows);
}
