import { existsSync, statSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { ContentTree } from "../base/content-tree.ts";
import { CONTENT_FOLDER } from "../base/package-files.ts";
import { BadUsage } from "../base/terminal/bad-usage.ts";
import { showProgress } from "../base/terminal/output.ts";
import { accounts } from "../features/accounts/feature.ts";
import { retention } from "../features/admin/retention.ts";
import { commons } from "../features/commons/feature.ts";
import { content } from "../features/content/feature.ts";
import { scenesOf } from "../features/content/scenes.ts";
import { endings } from "../features/endings/feature.ts";
import type { OpenFeature } from "../features/feature.ts";
import { lan } from "../features/lan/feature.ts";
import { studio, studioOff } from "../features/studio/feature.ts";
import { transfer } from "../features/transfer/feature.ts";
import type { FeatureName, Settings } from "./options.ts";

export { studioOff };

interface Content {
  tree: ContentTree;
  /** The root whose files can change. */
  usersFolder: string | undefined;
}

/** A project's content lies over the shipped, and the user's over both. */
export function contentOf(
  settings: Pick<Settings, "content" | "features" | "data">,
  projectRoot?: string,
): Content {
  const hasStudio = settings.features.includes("studio");
  if (settings.content) checkContent(settings.content, hasStudio);
  const own =
    projectRoot && existsSync(join(projectRoot, "content")) ? join(projectRoot, "content") : undefined;
  const workspace = hasStudio ? resolve(settings.data, "workspace") : undefined;
  const usersFolder = settings.content ? resolve(settings.content) : (own ?? workspace);
  const tree = new ContentTree(
    [...new Set([usersFolder, own, CONTENT_FOLDER])].filter((root) => root !== undefined),
  );
  return { tree, usersFolder };
}

/** What the settings ask for beside hosting matches. */
export function featuresOf(settings: Settings, { tree, usersFolder }: Content): OpenFeature[] {
  const { data, adminToken, retentionDays, onMatchEnd, name, directory } = settings;
  const has = (feature: FeatureName): boolean => settings.features.includes(feature);
  const showsContent = settings.page || has("content") || has("commons") || has("studio");
  const keyFile = settings.operatorLink ? resolve(data, "operator-key") : undefined;
  return [
    showsContent && content(tree, usersFolder),
    has("commons") && commons((services) => scenesOf(tree, services)),
    has("studio") && studio(tree, resolve(data)),
    has("accounts") && accounts(),
    has("transfer") && transfer({ link: settings.adopt, showProgress, keyFile }),
    has("lan") && lan({ name, directory, announces: settings.announce, takesListings: settings.listings }),
    adminToken && admin,
    retentionDays && retention(retentionDays),
    onMatchEnd && endings(onMatchEnd, !settings.redis),
  ].filter((feature) => typeof feature === "function");
}

/** The monitor and the metrics are large, and most hosts have no use for them. */
const admin: OpenFeature = async (context) => (await import("../features/admin/feature.ts")).admin()(context);

export function isShippedContent(folder: string | undefined): boolean {
  return folder !== undefined && `${resolve(folder)}${sep}`.startsWith(`${resolve(CONTENT_FOLDER)}${sep}`);
}

/** The Studio makes its workspace on first use. */
function checkContent(folder: string, hasStudio: boolean): void {
  if (hasStudio && isShippedContent(folder))
    throw new BadUsage("The Studio does not write to the shipped content. Give --content another folder.");
  let isFolder = false;
  try {
    isFolder = statSync(folder).isDirectory();
  } catch (error) {
    if (hasStudio && (error as NodeJS.ErrnoException).code === "ENOENT") return;
  }
  if (!isFolder) throw new BadUsage(`--content ${folder}: There is no such folder.`);
}
