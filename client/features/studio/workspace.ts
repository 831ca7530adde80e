// The host's workspace as this page knows it, and which thing in it the page shows.
import { signal } from "@preact/signals";
import { zipSync } from "fflate";
import { MOST_FILE_BYTES, MOST_FILE_MB } from "../../../shared/core/limits.ts";
import type { RefusalJson } from "../../../shared/core/refusal.ts";
import type { Files } from "../../../shared/features/studio/codec.ts";
import type { Imported, Listing } from "../../../shared/features/studio/protocol.ts";
import { type Thing, THING_KINDS } from "../../../shared/features/studio/things.ts";
import { ApiError, problemOf } from "../../net/api.ts";
import { api } from "../../ui/host.ts";
import { notify } from "../../ui/notice.tsx";
import { saved } from "../../ui/saved.ts";
import { routeOf, StudioApi } from "./studio-api.ts";
import { confirmed } from "./ui/question.tsx";

const key = saved("editor-key", "");
/** That of the link which opened the page. It replaces the browser's own only once the host has taken it. */
let offeredKey: string | null = null;
export const studioApi = new StudioApi(api.base, () => offeredKey ?? key.value);

export const listing = signal<Listing>({ things: [], sounds: [], deleted: [], changedAt: 0 });
/** Why the last listing did not come. */
export const listingProblem = signal<RefusalJson | null>(null);
export const currentThing = signal<Thing | null>(null);

export function readAddress(): void {
  const given = new URLSearchParams(location.hash.slice(1)).get("key");
  if (given !== null) {
    offeredKey = given;
    // Out of the address bar, where it would be in every screenshot.
    history.replaceState(null, "", location.pathname + location.search);
  }
  const query = new URLSearchParams(location.search);
  const kind = THING_KINDS.find((each) => query.has(each));
  currentThing.value = kind ? { kind, name: query.get(kind) ?? "" } : null;
}

export function addressOf(thing: Thing | null, base = api.base): string {
  return `${base}studio${thing ? `?${thing.kind}=${encodeURIComponent(thing.name)}` : ""}`;
}

export function editorLink(base: string): string {
  return `${addressOf(currentThing.value, base)}#key=${key.value}`;
}

export function openThing(thing: Thing | null): void {
  history.pushState(null, "", addressOf(thing));
  readAddress();
}

export async function refreshListing(): Promise<void> {
  const tried = offeredKey;
  try {
    const fresh = await studioApi.json<Listing>("GET", "things");
    if (tried !== null) key.set(tried);
    if (JSON.stringify(fresh) !== JSON.stringify(listing.value)) listing.value = fresh;
    listingProblem.value = null;
  } catch (error) {
    const problem = problemOf(error);
    if (problem.code !== "bad-link" || tried === null || key.value === "" || tried === key.value)
      return void (listingProblem.value = problem);
    offeredKey = null;
    await refreshListing();
    if (!listingProblem.value) notify("That editor link is wrong, so the one from before is used.");
  }
}

/** Names, as many as a sentence can hold. */
export function someOf(names: readonly string[]): string {
  return names.slice(0, 8).join(", ") + (names.length > 8 ? ` and ${names.length - 8} more` : "");
}

const zipOf = (files: Files): Uint8Array => zipSync(Object.fromEntries(files), { level: 1 });

export async function createThing(thing: Thing, files: Files): Promise<void> {
  await studioApi.json("PUT", routeOf(thing), zipOf(files));
  await refreshListing();
}

/** By their paths in the tree. It asks before it replaces any, and throws if the answer is no. */
export async function addFiles(files: Files): Promise<void> {
  if (files.size > 0) await importArchive(zipOf(files));
}

export async function importArchive(zip: Uint8Array): Promise<Imported> {
  const imported = await studioApi.json<Imported>("POST", "archive", zip).catch(async (error: unknown) => {
    const { code, message } = problemOf(error);
    if (code !== "name-taken") throw error;
    if (await confirmed("Replace files?", message, "Replace"))
      return studioApi.json<Imported>("POST", "archive?replace=true", zip);
    throw new ApiError({ code, message: "Nothing was added." });
  });
  await refreshListing();
  return imported;
}

/** Refuses one over the limit before it is read. */
export async function bytesOfFile(file: File): Promise<Uint8Array> {
  if (file.size <= MOST_FILE_BYTES) return new Uint8Array(await file.arrayBuffer());
  throw new ApiError({
    code: "too-large",
    message: `${file.name} is over the limit of ${MOST_FILE_MB} MB.`,
  });
}

export function download(name: string, bytes: Uint8Array): void {
  const href = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
