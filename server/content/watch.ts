import { once } from "node:events";
import { existsSync } from "node:fs";
import { basename } from "node:path";
import { watch } from "chokidar";
import type { Logger } from "pino";
import type { ContentTree } from "./tree.ts";

/** An editor's save is several events, and an animated sprite is several files. */
const SETTLE_MS = 60;
/** `AnimatedSprites/NAME/0.png` is as deep as a tree goes. */
const DEPTH = 2;

const LOOK_FOR_FOLDER_MS = 250;

/** Tells the tree of each change in one of its folders, which may not be made yet. Resolves with the function that stops it. */
export async function watchFolder(
  tree: ContentTree,
  folder: string,
  log: Logger,
): Promise<() => Promise<void>> {
  if (existsSync(folder)) return watchMade(tree, folder, log);
  // The watcher would wait in the folder above, where the database changes with every move.
  let watching: Promise<() => Promise<void>> | undefined;
  const looking = setInterval(() => {
    if (!existsSync(folder)) return;
    clearInterval(looking);
    watching = watchMade(tree, folder, log).finally(() => tree.changed());
  }, LOOK_FOR_FOLDER_MS).unref();
  return async () => {
    clearInterval(looking);
    await (
      await watching
    )?.();
  };
}

async function watchMade(tree: ContentTree, folder: string, log: Logger): Promise<() => Promise<void>> {
  let timer: NodeJS.Timeout | undefined;
  const watcher = watch(folder, {
    ignoreInitial: true,
    followSymlinks: false,
    depth: DEPTH,
    ignored: (path) => path !== folder && basename(path).startsWith("."),
  });
  const settle = (): void => {
    timer ??= setTimeout(() => {
      timer = undefined;
      tree.changed();
    }, SETTLE_MS);
  };
  // The watcher drops a file's change that comes close behind another. Its raw events still tell of that one.
  watcher.on("all", settle).on("raw", settle);
  watcher.on("error", (error) => log.warn({ err: error }, "cannot watch the content folder for changes"));
  await once(watcher, "ready").catch(() => {});
  return async () => {
    await watcher.close();
    clearTimeout(timer);
  };
}
