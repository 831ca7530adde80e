import { resolve } from "node:path";
import { contentPart } from "../content/part.ts";
import { ContentTree } from "../content/tree.ts";
import { CONTENT_FOLDER } from "../package-files.ts";
import type { OpenPart } from "../part.ts";
import { openPeople } from "../people/part.ts";
import { worldPart } from "../world/part.ts";
import { hostingParts } from "./hosting-parts.ts";
import type { ServerFlags } from "./server-flags.ts";

/** What a server does beside hosting matches, as its flags ask. */
export function partsFor(topology: "host" | "serve", flags: Partial<ServerFlags>): OpenPart[] {
  const usersFolder = flags.content && resolve(flags.content);
  const tree = new ContentTree(usersFolder ? [usersFolder, CONTENT_FOLDER] : [CONTENT_FOLDER]);
  return [contentPart(tree, usersFolder), worldPart(tree), openPeople, ...hostingParts(topology, flags)];
}
