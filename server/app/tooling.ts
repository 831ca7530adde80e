import { Failure } from "../base/failure.ts";
import { projectRoot } from "../base/project-root.ts";
import { warn } from "../base/terminal/output.ts";
import type { Tooling } from "../base/terminal/tooling.ts";
import { contentTooling } from "../features/content/commands/tooling.ts";
import { lanTooling } from "../features/lan/tooling.ts";
import { importGame } from "../games/hosted-game.ts";
import { SHIPPED_GAMES } from "./games.ts";

/** What the features and the shipped games add to the command line. */
export async function shippedTooling(): Promise<Tooling[]> {
  return [lanTooling, contentTooling, ...(await Promise.all(SHIPPED_GAMES.map(importGame)))];
}

/** The same of the project that this is run in. A broken project adds nothing, and stops no other command. */
export async function projectTooling(): Promise<Tooling[]> {
  try {
    const root = projectRoot();
    return root === null ? [] : await (await import("./project/project.ts")).serverModulesOf(root);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    warn(error.message);
    return [];
  }
}
