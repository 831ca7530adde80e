// `parea dev`: a host that follows the project's edits, with the workbench.
import { once } from "node:events";
import { join } from "node:path";
import { watch } from "chokidar";
import { DevServer } from "../../app/project/dev-server.ts";
import { NO_PROJECT } from "../../app/project/project.ts";
import { SOURCE_FOLDER } from "../../app/project/revision.ts";
import { Failure } from "../../base/failure.ts";
import { projectRoot } from "../../base/project-root.ts";
import { hostBanner } from "../banner.ts";
import { placeOfData, startAfresh, stopSignal } from "../run-server.ts";
import type { ServerFlags } from "../server-flags.ts";
import { optionsFrom } from "../server-options.ts";

/** An editor's save is often several changes. */
const SETTLE_MS = 40;
/** Node cannot import these, so no rules do. */
const DRAWING = /\.(?:[jt]sx|css|png|svg|jpe?g|webp)$/;

export async function develop(flags: ServerFlags): Promise<void> {
  const root = projectRoot();
  if (root === null) throw new Failure(NO_PROJECT);
  const stop = stopSignal();
  const server: DevServer = new DevServer({
    root,
    ...flags,
    optionsFor: (project) => ({
      ...optionsFrom("host", flags, project),
      onEndlessRules: process.execve && (() => startAfresh(server.url)),
    }),
    onReady(url, parea, { title = "Parea" }, news) {
      console.log(hostBanner(title, url, parea.addresses(), placeOfData(flags)));
      console.log([...news, `The workbench, with every seat in one window: ${url}dev`].join("\n"));
    },
  });

  const failed = Promise.withResolvers<never>();
  let reloads = Promise.resolve();
  const reload = (): void => void (reloads = reloads.then(() => server.reload()).catch(failed.reject));
  let settling: NodeJS.Timeout | undefined;
  const watcher = watch([join(root, SOURCE_FOLDER), join(root, "package.json")], {
    ignoreInitial: true,
    ignored: /\.test\.ts$/,
  }).on("all", (_kind, path) => {
    if (DRAWING.test(path)) return server.redraw();
    clearTimeout(settling);
    settling = setTimeout(reload, SETTLE_MS);
  });
  await once(watcher, "ready");
  reload();

  try {
    await Promise.race([stop, failed.promise]);
  } finally {
    await watcher.close();
    clearTimeout(settling);
    await reloads;
    await server.close();
  }
  console.log("Stopped. Every move is saved.");
}
