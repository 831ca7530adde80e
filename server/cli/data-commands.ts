import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { open, rm } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { counted } from "../../shared/core/text.ts";
import { Failure, messageOf, withoutPassword } from "../base/failure.ts";
import { copyDatabase, databaseIn } from "../store/backup.ts";
import { findDamage, salvage } from "../store/salvage.ts";
import { isDamage } from "../store/store.ts";
import { copyToPostgres } from "../store/to-postgres.ts";
import { fileFailure } from "../base/terminal/files.ts";
import { printLines, showProgress } from "../base/terminal/output.ts";
import { renameOver } from "../base/rename.ts";

const TO_RESTORE = "To restore it, copy it into an empty data folder as parea.sqlite.";
const SAVE_WHAT_IS_WHOLE =
  "To save what can be read, stop the server and run parea check on that folder with --save FILE.";

interface DataFlags {
  data: string;
  isDataNamed: boolean;
}

/** A server on PostgreSQL may still have its old SQLite file, so there the folder must be named on the command line. */
function sqliteFileOf({ data, isDataNamed }: DataFlags, verb: string): string {
  if (!process.env.PAREA_DATABASE || isDataNamed) return databaseIn(resolve(data));
  throw new Failure(
    `This is for a SQLite database. PAREA_DATABASE names PostgreSQL, which pg_dump backs up. To ${verb} a SQLite database all the same, name its folder with --data.`,
  );
}

/** The file appears whole or not at all. */
async function copyTo<T>(
  path: string,
  source: string,
  copy: (source: string, into: string) => T,
): Promise<T> {
  if (existsSync(path))
    throw new Failure(`${path} exists already, and was left as it is. Choose a new name.`);
  const draft = join(dirname(resolve(path)), `.parea-${randomUUID()}.tmp`);
  // It will hold the secrets of running matches, so only its owner may read it.
  const file = await open(draft, "wx", 0o600).catch((error: unknown) => {
    throw fileFailure(path, "written", error);
  });
  try {
    showProgress(`Copying ${source}…`);
    const result = copy(source, draft);
    await file.sync();
    await file.close();
    renameOver(draft, path);
    return result;
  } catch (error) {
    await file.close();
    await rm(draft, { force: true });
    const cure = isDamage(error)
      ? ` The file is damaged. ${copy === salvage ? "Restore a backup." : SAVE_WHAT_IS_WHOLE}`
      : "";
    throw new Failure(`${source} could not be copied to ${path}: ${messageOf(error)}.${cure}`);
  } finally {
    showProgress("");
  }
}

/** `parea backup`. */
export async function backup(path: string, flags: DataFlags): Promise<void> {
  await copyTo(path, sqliteFileOf(flags, "copy"), copyDatabase);
  const workspace = resolve(flags.data, "workspace");
  await printLines([
    `Backed up to ${path}. ${TO_RESTORE}`,
    ...(existsSync(workspace)
      ? [`The Studio's workspace is not in the backup. Copy ${workspace} as well.`]
      : []),
  ]);
}

/** `parea check`. It only reads the database. */
export async function check(flags: DataFlags & { save?: string }): Promise<void> {
  const source = sqliteFileOf(flags, "check");
  let findings: string[];
  try {
    findings = findDamage(source);
  } catch (error) {
    throw new Failure(`${source} cannot be read: ${messageOf(error)}. Restore a backup.`);
  }
  await printLines(findings.length === 0 ? [`${source} is whole.`] : findings);
  if (flags.save === undefined) {
    if (findings.length > 0) throw new Failure(`${source} is damaged. ${SAVE_WHAT_IS_WHOLE}`);
    return;
  }
  const { damagedTables, rooms, lostRooms, lostMatches } = await copyTo(flags.save, source, salvage);
  await printLines([
    ...(damagedTables.length > 0 ? [`Rows were lost from: ${damagedTables.join(", ")}.`] : []),
    ...(lostMatches > 0 ? [`Left out ${counted(lostMatches, "match", "matches")} with moves missing.`] : []),
    ...(lostRooms.length > 0 ? [`Rooms that went with their match: ${lostRooms.join(", ")}.`] : []),
    `Saved ${counted(rooms, "room")} and all else that is whole to ${flags.save}. ${TO_RESTORE}`,
  ]);
}

/** `parea to-postgres`. */
export async function toPostgres({ data, database }: { data: string; database: string }): Promise<void> {
  const counts = await copyToPostgres(resolve(data), database, (table, rows) =>
    showProgress(`${table}: ${counted(rows, "row")}`),
  ).finally(() => showProgress(""));
  await printLines([
    ...[...counts].filter(([, rows]) => rows > 0).map(([table, rows]) => `${table}: ${counted(rows, "row")}`),
    `Copied everything to ${withoutPassword(database)}. From now on, start Parea with --database.`,
  ]);
}
