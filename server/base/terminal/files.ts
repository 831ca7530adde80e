import { randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { realpath, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { decodeText } from "../../../shared/core/decode-text.ts";
import { cleanText } from "../../../shared/core/text.ts";
import { Failure, messageOf } from "../failure.ts";
import type { Subject } from "./inspector.ts";
import { renameOver } from "../rename.ts";

const MB = 1024 * 1024;
const HEAD_BYTES = 64 * 1024;

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  ENOTDIR: "it or a part of its path is not a folder",
  EEXIST: "a file is in its place",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  ELOOP: "it is a link that leads back to itself",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
};

export function causeOf(error: unknown): string {
  return CAUSES[(error as NodeJS.ErrnoException).code ?? ""] ?? cleanText(messageOf(error));
}

export function fileFailure(path: string, verb: "read" | "written", error: unknown): Failure {
  return new Failure(`${path} cannot be ${verb}: ${causeOf(error)}.`);
}

/** The first bytes of a file, or all of a shorter one. */
export async function readStart(path: string, bytes: number): Promise<Uint8Array> {
  try {
    return await buffer(createReadStream(path, { end: bytes - 1 }));
  } catch (error) {
    throw fileFailure(path, "read", error);
  }
}

export async function subjectAt(path: string): Promise<Subject> {
  const stats = await stat(path).catch((error: unknown) => {
    throw fileFailure(path, "read", error);
  });
  const head = stats.isFile() ? decodeText(await readStart(path, HEAD_BYTES)) : "";
  return { path, isFolder: stats.isDirectory(), head };
}

/** A whole file. A pipe has no size to ask for, so the reading itself stops at the limit too. */
export async function readWhole(path: string, mostBytes: number): Promise<Uint8Array> {
  const size = (await stat(path).catch(() => null))?.size ?? 0;
  const bytes = size > mostBytes ? null : await readStart(path, mostBytes + 1);
  if (bytes && bytes.length <= mostBytes) return bytes;
  throw new Failure(`${path} is over the limit of ${mostBytes / MB} MB.`);
}

/** Leaves the old file or the new one, never a part of either. A link keeps pointing at it. */
export async function writeAtomically(path: string, content: Uint8Array | string): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const draft = join(dirname(target), `.parea-${randomUUID()}.tmp`);
  try {
    const mode = (await stat(target).catch(() => null))?.mode;
    await writeFile(draft, content, { flag: "wx", flush: true, mode });
    renameOver(draft, target);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw fileFailure(path, "written", error);
  }
}
