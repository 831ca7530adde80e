import { existsSync, statSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { ContentTree } from "../base/content-tree.ts";
import { CONTENT_FOLDER } from "../base/package-files.ts";
import { BadUsage } from "../base/terminal/bad-usage.ts";
import { accounts } from "../features/accounts/feature.ts";
import { retention } from "../features/admin/retention.ts";
import { commons } from "../features/commons/feature.ts";
import { content } from "../features/content/feature.ts";
import { scenesOf } from "../features/content/scenes.ts";
import type { OpenFeature } from "../features/feature.ts";
import { lan } from "../features/lan/feature.ts";
import { studio, studioOff } from "../features/studio/feature.ts";
import { transfer } from "../features/transfer/feature.ts";

export interface FeatureSettings {
  data?: string;
  /** A content tree to lay over the shipped one. */
  content?: string;
  /** `if-possible` leaves the Studio off where `content` is the shipped tree, which it does not write to. */
  studio?: boolean | "if-possible";
  adminToken?: string;
  retentionDays?: number;
  /** The one-time link of a room to take over, and where to show how far that has come. */
  transfer?: { link?: string; showProgress?: (text: string) => void };
  lan?: { name?: string; announces?: boolean; takesListings?: boolean; directory?: URL };
}

/** All that a server does beside hosting matches. A project's content lies over the shipped. */
export function standardFeatures(settings: FeatureSettings, projectRoot?: string): OpenFeature[] {
  const { data = "parea-data", adminToken, retentionDays } = settings;
  const hasStudio = wantsStudio(settings);
  if (settings.content) checkContent(settings.content, hasStudio);
  const own =
    projectRoot && existsSync(join(projectRoot, "content")) ? join(projectRoot, "content") : undefined;
  const workspace = hasStudio ? resolve(data, "workspace") : undefined;
  const usersFolder = settings.content ? resolve(settings.content) : (own ?? workspace);
  const tree = new ContentTree(
    [...new Set([usersFolder, own, CONTENT_FOLDER])].filter((root) => root !== undefined),
  );
  return [
    content(tree, usersFolder),
    commons((services) => scenesOf(tree, services)),
    hasStudio ? studio(tree, resolve(data)) : studioOff(),
    accounts(),
    transfer(settings.transfer),
    lan(settings.lan ?? {}),
    ...(adminToken ? [admin] : []),
    ...(retentionDays ? [retention(retentionDays)] : []),
  ];
}

/** The monitor and the metrics are large, and most hosts have no use for them. */
const admin: OpenFeature = async (context) => (await import("../features/admin/feature.ts")).admin()(context);

function wantsStudio({ studio: wish = false, content: folder }: FeatureSettings): boolean {
  const isShipped =
    folder !== undefined && `${resolve(folder)}${sep}`.startsWith(`${resolve(CONTENT_FOLDER)}${sep}`);
  if (wish === true && isShipped)
    throw new BadUsage("The Studio does not write to the shipped content. Give --content another folder.");
  return wish !== false && !isShipped;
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
