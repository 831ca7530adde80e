import { createParea, type Parea, type PareaOptions } from "./create-parea.ts";
import { SHIPPED_GAMES } from "./games.ts";
import { projectPage } from "./project/page.ts";
import type { Project } from "./project/project.ts";
import { type FeatureSettings, standardFeatures } from "./standard-features.ts";

export interface StandardOptions
  extends Omit<PareaOptions, "games" | "features" | "project">, FeatureSettings {
  port: number;
  bind: string;
  /** For a page that reloads itself when a project is edited. */
  isDraft?: boolean;
}

/** The server that Parea ships, listening: every feature, and the shipped games after a project's own. */
export async function serveStandard(
  options: StandardOptions,
  project: Project | null,
): Promise<Parea & { url: string }> {
  const parea = await createParea({
    ...options,
    games: [...(project?.modules ?? []), ...SHIPPED_GAMES],
    features: standardFeatures(options, project?.root),
    project: project
      ? { root: project.root, revision: project.revision, page: await projectPage(project, options.isDraft) }
      : undefined,
  });
  return { ...parea, url: await parea.listen(options.port, options.bind) };
}
