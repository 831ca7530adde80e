import type { ContentTree } from "../../base/content-tree.ts";
import type { OpenFeature } from "../feature.ts";
import { contentRoutes } from "./routes.ts";
import { watchFolder } from "./watch.ts";

/** Serves the content tree, and notices changes in the user's folder. */
export function content(tree: ContentTree, usersFolder: string | undefined): OpenFeature {
  return async ({ services }) => ({
    routes: contentRoutes(services, tree, usersFolder !== undefined),
    close: usersFolder === undefined ? undefined : await watchFolder(tree, usersFolder, services.log),
  });
}
