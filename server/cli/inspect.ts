import { stat } from "node:fs/promises";
import { decodeText } from "../../shared/core/decode-text.ts";
import { Refusal } from "../../shared/core/refusal.ts";
import { cleanText, counted } from "../../shared/core/text.ts";
import { Failure } from "../failure.ts";
import { packInspector } from "../packs/inspector.ts";
import { fileFailure, readStart } from "./files.ts";
import type { Inspector, Report, Subject } from "./inspector.ts";
import { boardInspector } from "./mines/board-files.ts";
import { print } from "./output.ts";
import { replayInspector } from "./replay-files.ts";

/** The first to claim a path inspects it. Boards come last: most have no signature, so they claim any file. */
const INSPECTORS: readonly Inspector[] = [replayInspector, packInspector, boardInspector];

const HEAD_BYTES = 64 * 1024;

export async function inspect(path: string, flags: { json?: boolean }): Promise<void> {
  const { kind, counts, ...remarks } = await reportOn(path);
  const report = {
    kind: cleanText(kind),
    counts,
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

async function reportOn(path: string): Promise<Report> {
  let inspector: Inspector | undefined;
  try {
    const subject = await subjectAt(path);
    inspector = INSPECTORS.find((candidate) => candidate.claims(subject));
    if (!inspector)
      throw new Failure(`${path} is not a kind of ${subject.isFolder ? "folder" : "file"} that Parea reads.`);
    return await inspector.inspect(path);
  } catch (error) {
    if (!(error instanceof Failure || error instanceof Refusal)) throw error;
    return { kind: inspector?.kind ?? "unknown", counts: {}, warnings: [], errors: [error.message] };
  }
}

async function subjectAt(path: string): Promise<Subject> {
  const stats = await stat(path).catch((error: unknown) => {
    throw fileFailure(path, "read", error);
  });
  const head = stats.isFile() ? decodeText(await readStart(path, HEAD_BYTES)) : "";
  return { path, isFolder: stats.isDirectory(), head };
}

function reportText({ kind, counts, warnings, errors }: Report): string {
  const lines = [
    `kind: ${kind}`,
    ...Object.entries(counts).map(([name, count]) => `${cleanText(name)}: ${count}`),
    ...warnings.map((warning) => `warning: ${warning}`),
    ...errors.map((error) => `error: ${error}`),
  ];
  return `${lines.join("\n")}\n`;
}
