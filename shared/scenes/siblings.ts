// Maps and models name other files by their paths from themselves.
import { Refusal, refusal } from "../core/refusal.ts";
import { remarkText } from "./files/lines.ts";

/**
 * Gives the file at a path from the folder of the map or the model, or `null` if there is none.
 * Paths have forward slashes, and may start with `../`, a slash or a drive.
 */
export type ReadSibling = (path: string) => Promise<Uint8Array | null>;

/** The path of a file that the file at `from` names. */
export function pathFrom(from: string, named: string): string {
  const path = named.replaceAll("\\", "/");
  if (/^(?:\/|[a-z]:\/)/i.test(path)) return path;
  const steps: string[] = [];
  for (const step of [...from.split("/").slice(0, -1), ...path.split("/")]) {
    if (step === ".." && steps.length > 0 && steps.at(-1) !== "..") steps.pop();
    else if (step !== ".") steps.push(step);
  }
  return steps.join("/");
}

export function refusalAt(line: number, message: string): Refusal {
  return refusal("bad-request", remarkText({ line, message }));
}

/** Runs a reader, and puts the file's name before its objection. */
export async function inFile<T>(path: string, read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal({ code: error.code, message: `${path}: ${error.message}` }, error.status);
  }
}
