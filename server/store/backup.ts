import { statSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { Failure } from "../base/failure.ts";

export function databaseIn(folder: string): string {
  const file = join(folder, "parea.sqlite");
  if (statSync(file, { throwIfNoEntry: false })?.size) return file;
  throw new Failure(`There is no Parea database in ${folder}. Name its folder with --data.`);
}

/** Copies the database, as it was at one moment, into an empty file. A server may be writing to it meanwhile. */
export function copyDatabase(file: string, into: string): void {
  const source = new DatabaseSync(file, { readOnly: true, timeout: 5000 });
  try {
    source.prepare("vacuum into ?").run(into);
  } finally {
    source.close();
  }
}
