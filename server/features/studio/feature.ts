import { Router } from "express";
import { refusal } from "../../../shared/core/refusal.ts";
import type { ContentTree } from "../../base/content-tree.ts";
import type { OpenFeature } from "../feature.ts";
import { finishCommit } from "./commit.ts";
import { editorKey } from "./editor-key.ts";
import { studioRoutes } from "./routes.ts";
import { Studio } from "./studio.ts";
import { cannotWrite, Workspace } from "./workspace.ts";

/** The tree's first root is the workspace. */
export function studio(tree: ContentTree, data: string): OpenFeature {
  return async (context) => {
    const { services } = context;
    const workspace = new Workspace(tree);
    const hindrance = await resume(workspace);
    const key = await editorKey(data);

    const editing = new Studio(services, workspace);
    return {
      routes: studioRoutes(services, editing, workspace, key),
      pages: ["studio"],
      ready: async () =>
        hindrance ??
        `The Studio's editor link: ${context.addresses()[0] ?? context.localUrl()}studio#key=${key}\nWhoever has it can change ${workspace.root}.\n`,
      close: () => editing.close().finally(() => workspace.claim.release()),
    };
  };
}

/** In the Studio's place, so that its page can say how to turn it on. */
export function studioOff(): OpenFeature {
  const middleware = Router().use("/studio/api", () => {
    throw refusal(
      "locked",
      "The Studio is off on this server. Whoever runs it can turn it on with --studio.",
    );
  });
  return () => ({ middleware, pages: ["studio"] });
}

/** Finishes what the last host left half done. Says why not, if the workspace cannot be used. */
async function resume({ claim, root }: Workspace): Promise<string | undefined> {
  try {
    if (!claim.isFolderMade) return undefined;
    claim.require();
    await finishCommit(root);
    return undefined;
  } catch (error) {
    return `${cannotWrite(error).message}\n`;
  }
}
