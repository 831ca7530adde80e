import { once } from "node:events";
import { realpath, stat } from "node:fs/promises";
import { basename } from "node:path";
import { watch } from "chokidar";
import type { Logger } from "pino";
import type { ContentTree } from "../../base/content-tree.ts";

/** An editor's save is several events, and an animated sprite is several files. */
const SETTLE_MS = 60;
/** `AnimatedSprites/NAME/0.png` is as deep as a tree goes. */
const DEPTH = 2;

const LOOK_AT_FOLDER_MS = 250;

type Stop = () => Promise<void>;

/** The folder that a path leads to now. One that is deleted and made again is another. */
async function identify(folder: string): Promise<{ path: string; id: string } | undefined> {
  try {
    const path = await realpath(folder);
    const { ino, birthtimeMs, ctimeMs } = await stat(path);
    // Some systems give the time of the last change for that of birth. There a change only renews the watcher.
    return { path, id: `${path}/${ino}/${birthtimeMs || ctimeMs}` };
  } catch {
    return undefined;
  }
}

/** Tells the tree of each change in one of its folders, which may come and go. Resolves with the function that stops it. */
export async function watchFolder(tree: ContentTree, folder: string, log: Logger): Promise<Stop> {
  let known = await identify(folder);
  let stop = known && (await watchMade(tree, known.path, log));
  // By itself the watcher would wait in the folder above, where the database changes with every move.
  const look = async (): Promise<void> => {
    const now = await identify(folder);
    if (now?.id === known?.id) return;
    known = now;
    await stop?.();
    stop = now && (await watchMade(tree, now.path, log));
    tree.changed();
  };
  let looking: Promise<void> | null = null;
  const timer = setInterval(
    () => (looking ??= look().finally(() => (looking = null))),
    LOOK_AT_FOLDER_MS,
  ).unref();
  return async () => {
    clearInterval(timer);
    await looking;
    await stop?.();
  };
}

async function watchMade(tree: ContentTree, folder: string, log: Logger): Promise<Stop> {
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
