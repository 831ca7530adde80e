import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { decodeText } from "../../../shared/core/decode-text.ts";
import { MOST_FILE_BYTES, MOST_FILE_MB } from "../../../shared/core/limits.ts";
import { cleanText, counted } from "../../../shared/core/text.ts";
import { roleOf } from "../../../shared/games/quest/pack/file-names.ts";
import type { Pack } from "../../../shared/games/quest/pack/pack.ts";
import { type PackFiles, type PackReading, readPack } from "../../../shared/games/quest/pack/read-pack.ts";
import { Failure } from "../../base/failure.ts";
import { CONTENT_FOLDER } from "../../base/package-files.ts";
import { causeOf } from "../../base/terminal/files.ts";

const MOST_ERRORS_TOLD = 2;

let shipped: Pack | undefined;

export function shippedPack(): Pack {
  const path = join(CONTENT_FOLDER, "Packs", "wayfarer");
  return (shipped ??= packOrFailure(path, readFolder(path, null)));
}

/** A folder that cannot be listed is an error of the reading, like any other. */
export function readPackFolder(path: string): PackReading {
  return readFolder(path, shippedPack());
}

export function loadPack(path: string): Pack {
  return packOrFailure(path, readPackFolder(path));
}

export function packFileAt(path: string): PackFiles[string] {
  try {
    const stats = statSync(path);
    // Reading a pipe or a device might never end.
    if (!stats.isFile()) return { unreadable: "it is not a plain file" };
    if (stats.size > MOST_FILE_BYTES) return { unreadable: `it is over the limit of ${MOST_FILE_MB} MB` };
    return decodeText(readFileSync(path));
  } catch (error) {
    return { unreadable: causeOf(error) };
  }
}

function readFolder(path: string, fallback: Pack | null): PackReading {
  let names: string[];
  try {
    names = readdirSync(path, { withFileTypes: true }).map(
      (entry) => entry.name + (entry.isDirectory() ? "/" : ""),
    );
  } catch (error) {
    return { ...readPack("", {}, null), errors: [`${cleanText(path)} cannot be read: ${causeOf(error)}.`] };
  }
  // Other files are only named, so they are not opened.
  const files = names.map((name) => [name, roleOf(name) ? packFileAt(join(path, name)) : ""] as const);
  return readPack(basename(resolve(path)), Object.fromEntries(files), fallback);
}

function packOrFailure(path: string, { pack, errors }: PackReading): Pack {
  if (pack) return pack;
  const untold = errors.length - MOST_ERRORS_TOLD;
  const told = errors.slice(0, MOST_ERRORS_TOLD).join(" ");
  const rest = untold > 0 ? counted(untold, "more error") : "the full report";
  throw new Failure(
    cleanText(`The pack ${path} cannot be used. ${told} Run "parea inspect ${path}" for ${rest}.`),
  );
}
