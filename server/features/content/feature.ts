import type { OpenFeature } from "../feature.ts";
import { contentRoutes } from "./routes.ts";
import type { ContentTree } from "../../base/content-tree.ts";
import { watchFolder } from "./watch.ts";

/** Serves the content tree, and notices changes in the user's folder. */
export function contentPart(tree: ContentTree, usersFolder: string | undefined): OpenFeature {
  return async ({ services }) => ({
    routes: contentRoutes(services, tree, usersFolder !== undefined),
    close: usersFolder === undefined ? async () => {} : await watchFolder(tree, usersFolder, services.log),
  });
}
