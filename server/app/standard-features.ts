import { existsSync, statSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { contentPart } from "../features/content/feature.ts";
import { ContentTree } from "../base/content-tree.ts";
import { CONTENT_FOLDER } from "../base/package-files.ts";
import type { OpenFeature } from "../features/feature.ts";
import { openPeople } from "../features/accounts/feature.ts";
import { noStudio, studioPart } from "../features/studio/feature.ts";
import { worldPart } from "../features/commons/feature.ts";
import { BadUsage } from "../base/terminal/bad-usage.ts";
import { hostingParts } from "../cli/hosting-parts.ts";
import type { ServerFlags } from "../cli/server-flags.ts";

/** What a server does beside hosting matches, as its flags ask. A project's content lies over the shipped. */
export function partsFor(
  topology: "host" | "serve",
  flags: Partial<ServerFlags>,
  projectContent?: string,
): OpenFeature[] {
  const { content, data, bind = "127.0.0.1" } = flags;
  const hasStudio = data !== undefined && wantsStudio(topology, flags);
  const own = projectContent !== undefined && existsSync(projectContent) ? projectContent : undefined;
  const workspace = hasStudio ? resolve(join(data, "workspace")) : undefined;
  const usersFolder = content ? resolve(content) : (own ?? workspace);
  if (content) checkContent(content, hasStudio);
  const tree = new ContentTree(
    [...new Set([usersFolder, own, CONTENT_FOLDER])].filter((root) => root !== undefined),
  );
  return [
    contentPart(tree, usersFolder),
    worldPart(tree),
    hasStudio ? studioPart(tree, resolve(data), bind) : noStudio,
    openPeople,
    ...hostingParts(topology, flags),
  ];
}

function wantsStudio(topology: "host" | "serve", { studio, redis, content }: Partial<ServerFlags>): boolean {
  const isShipped =
    content !== undefined && `${resolve(content)}${sep}`.startsWith(`${resolve(CONTENT_FOLDER)}${sep}`);
  if (studio && redis)
    throw new BadUsage("--studio cannot go with --redis, since a workspace is one process's folder.");
  if (studio && isShipped)
    throw new BadUsage("The Studio does not write to the shipped content. Give --content another folder.");
  return studio ?? (topology === "host" && !redis && !isShipped);
}

/** The Studio makes its workspace on first use. */
function checkContent(folder: string, canBeMade: boolean): void {
  let isFolder = false;
  try {
    isFolder = statSync(folder).isDirectory();
  } catch (error) {
    if (canBeMade && (error as NodeJS.ErrnoException).code === "ENOENT") return;
  }
  if (!isFolder) throw new BadUsage(`--content ${folder}: There is no such folder.`);
}
