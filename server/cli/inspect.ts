import { Refusal } from "../../shared/core/refusal.ts";
import { cleanText, counted } from "../../shared/core/text.ts";
import { projectTooling, shippedTooling } from "../app/tooling.ts";
import { Failure } from "../base/failure.ts";
import { subjectAt } from "../base/terminal/files.ts";
import type { Inspector, Report } from "../base/terminal/inspector.ts";
import { print } from "../base/terminal/output.ts";
import { replayInspector } from "./replay-files.ts";

/** The first to claim a path inspects it. */
export async function allInspectors(): Promise<Inspector[]> {
  const tooling = [...(await projectTooling()), ...(await shippedTooling())];
  const added = await Promise.all(tooling.map(async (each) => (await each.inspectors?.()) ?? []));
  return [replayInspector, ...added.flat()].sort(
    (a, b) => Number(a.isLastResort ?? 0) - Number(b.isLastResort ?? 0),
  );
}

async function gameIds(): Promise<string[]> {
  const { gamesHere } = await import("../app/project/project.ts");
  return (await gamesHere()).map(({ game }) => game.id);
}

export async function inspect(path: string, flags: { json?: boolean }): Promise<void> {
  const { kind, counts, ...remarks } = await reportOn(path);
  const report = {
    kind: cleanText(kind),
    counts,
    ...(remarks.notes && { notes: remarks.notes.map(cleanText) }),
    warnings: remarks.warnings.map(cleanText),
    errors: remarks.errors.map(cleanText),
  };
  const [first, ...others] = report.errors;
  // A lone error with nothing else to tell would only be said twice.
  const isBare = report.errors.length === 1 && report.warnings.length + Object.keys(counts).length === 0;
  if (flags.json) await print(`${JSON.stringify(report)}\n`);
  else if (!isBare) await print(reportText(report));
  if (first === undefined) return;
  throw new Failure(others.length === 0 ? first : `${first} (and ${counted(others.length, "more error")})`);
}

export async function reportOn(path: string): Promise<Report> {
  let inspector: Inspector | undefined;
  try {
    const subject = await subjectAt(path);
    inspector = (await allInspectors()).find((candidate) => candidate.claims(subject));
    if (!inspector)
      throw new Failure(`${path} is not a kind of ${subject.isFolder ? "folder" : "file"} that Parea reads.`);
    return await inspector.inspect(path, { gameIds });
  } catch (error) {
    if (!(error instanceof Failure || error instanceof Refusal)) throw error;
    return { kind: inspector?.kind ?? "unknown", counts: {}, warnings: [], errors: [error.message] };
  }
}

function reportText({ kind, counts, notes = [], warnings, errors }: Report): string {
  const lines = [
    `kind: ${kind}`,
    ...Object.entries(counts).map(([name, count]) => `${cleanText(name)}: ${count}`),
    ...notes.map((note) => `note: ${note}`),
    ...warnings.map((warning) => `warning: ${warning}`),
    ...errors.map((error) => `error: ${error}`),
  ];
  return `${lines.join("\n")}\n`;
}
