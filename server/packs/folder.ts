import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { decodeText } from "../../shared/core/decode-text.ts";
import type { Pack } from "../../shared/games/quest/pack/pack.ts";
import { readPack, type PackReading } from "../../shared/games/quest/pack/read-pack.ts";
import { Failure } from "../failure.ts";
import { CONTENT_FOLDER } from "../package-files.ts";

let shipped: Pack | undefined;

export function shippedPack(): Pack {
  const path = join(CONTENT_FOLDER, "Packs", "wayfarer");
  return (shipped ??= packOrFailure(path, readFolder(path, null)));
}

export function readPackFolder(path: string): PackReading {
  return readFolder(path, shippedPack());
}

export function loadPack(path: string): Pack {
  return packOrFailure(path, readPackFolder(path));
}

function readFolder(path: string, fallback: Pack | null): PackReading {
  const files = readdirSync(path).map((name) => [name, decodeText(readFileSync(join(path, name)))] as const);
  return readPack(basename(path), Object.fromEntries(files), fallback);
}

function packOrFailure(path: string, { pack, errors }: PackReading): Pack {
  if (pack) return pack;
  throw new Failure(`${path} cannot be used as a pack: ${errors.slice(0, 2).join(" ")}`);
}
