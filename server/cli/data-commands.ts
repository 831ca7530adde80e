import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { open, rename, rm } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { counted } from "../../shared/core/text.ts";
import { Failure, messageOf, withoutPassword } from "../base/failure.ts";
import { copyDatabase, databaseIn } from "../store/backup.ts";
import { copyToPostgres } from "../store/to-postgres.ts";
import { fileFailure } from "../base/terminal/files.ts";
import { printLines, showProgress } from "../base/terminal/output.ts";

/**
 * `parea backup`. The file appears whole or not at all. A server on PostgreSQL may still have its old SQLite
 * file, so there the folder must be named on the command line.
 */
export async function backup(path: string, flags: { data: string; isDataNamed: boolean }): Promise<void> {
  if (process.env.PAREA_DATABASE && !flags.isDataNamed)
    throw new Failure(
      "This copies a SQLite database. PAREA_DATABASE names PostgreSQL, which pg_dump backs up. To copy a SQLite database all the same, name its folder with --data.",
    );
  const source = databaseIn(resolve(flags.data));
  if (existsSync(path))
    throw new Failure(`${path} exists already, and was left as it is. Choose a new name.`);
  const draft = join(dirname(resolve(path)), `.parea-${randomUUID()}.tmp`);
  // It will hold the secrets of running matches, so only its owner may read it.
  const file = await open(draft, "wx", 0o600).catch((error: unknown) => {
    throw fileFailure(path, "written", error);
  });
  try {
    showProgress(`Copying ${source}…`);
    copyDatabase(source, draft);
    await file.sync();
    await file.close();
    await rename(draft, path);
  } catch (error) {
    await file.close();
    await rm(draft, { force: true });
    throw new Failure(`${source} could not be copied to ${path}: ${messageOf(error)}.`);
  } finally {
    showProgress("");
  }
  const workspace = resolve(flags.data, "workspace");
  await printLines([
    `Backed up to ${path}. To restore it, copy it into an empty data folder as parea.sqlite.`,
    ...(existsSync(workspace)
      ? [`The Studio's workspace is not in the backup. Copy ${workspace} as well.`]
      : []),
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
