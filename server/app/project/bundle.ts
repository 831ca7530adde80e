// Builds Parea's page with a project's games in it. It is a process of its own, so that a server does
// not keep the bundler's memory.
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { Plugin } from "vite";
import { messageOf } from "../../base/failure.ts";
import { CLIENT_SOURCE } from "../../base/package-files.ts";
import { compressedTwins, pageConfig } from "./page-config.ts";
import { SOURCE_FOLDER } from "./revision.ts";

export interface BundleOrder {
  root: string;
  games: { id: string; rules: string; page: string; lobby?: string }[];
  outDir: string;
  /** Readable, and it reloads itself when there is a newer one. */
  isDraft: boolean;
}

/** The page must hold one copy of each, whichever the project's own folder would give. */
const SINGLE = /^(?:parea|preact|@preact\/signals|phaser|zod)(?:\/|$)/;

const forward = (path: string): string => path.replaceAll("\\", "/");
const inClient = (name: string): string => forward(join(CLIENT_SOURCE, name));
const quoted = (path: string): string => JSON.stringify(forward(path));

function projectModules({ games, isDraft }: BundleOrder): Record<string, string> {
  // Rules make zod schemas as they load, and zod must be told first not to try eval.
  const lazy = (path: string): string => `import("../replay/no-eval.ts").then(() => import(${quoted(path)}))`;
  const clients = games.map(
    ({ id, rules, page, lobby }, i) => `${JSON.stringify(id)}: {
      view: () => ${lazy(rules)}.then((rules) => rules.default),
      ui: () => ${lazy(page)}.then(({ Play, SeatNote }) => ({ Play, SeatNote })),
      ${lobby ? `lobby: lobby${i},` : ""}
    }`,
  );
  return {
    [inClient("app/project/clients.ts")]: `
      ${isDraft ? `import { reloadOnEdit } from "./reload-on-edit.ts"; reloadOnEdit();` : ""}
      ${games.map(({ lobby }, i) => (lobby ? `import lobby${i} from ${quoted(lobby)};` : "")).join("\n")}
      export const PROJECT_CLIENTS = { ${clients.join(",")} };`,
    [inClient("app/project/rules.ts")]: `
      ${games.map(({ rules }, i) => `import game${i} from ${quoted(rules)};`).join("\n")}
      export const PROJECT_GAMES = [${games.map((_, i) => `game${i}`).join(",")}];`,
  };
}

function projectPlugin(order: BundleOrder): Plugin {
  const modules = projectModules(order);
  const source = `${forward(join(order.root, SOURCE_FOLDER))}/`;
  const isStray = (id: string): boolean =>
    id.startsWith(`${forward(order.root)}/`) && !id.startsWith(source) && !id.includes("/node_modules/");
  const pages = order.games.map(({ page }) => forward(page));
  const lobbies = order.games.flatMap(({ lobby }) => (lobby ? forward(lobby) : []));
  return {
    name: "project",
    enforce: "pre",
    resolveId: {
      filter: { id: SINGLE },
      handler(id) {
        return this.resolve(id, inClient("main.tsx"));
      },
    },
    load: (id) => modules[id],
    moduleParsed({ id, exports, importedIds }) {
      // A change elsewhere would not build the page again, and browsers would keep the old rules.
      const stray = id.startsWith(source) && importedIds.find(isStray);
      if (stray) throw new Error(`${id} imports ${stray}. Move that into ${SOURCE_FOLDER}/.`);
      if (pages.includes(id) && !exports.includes("Play") && !exports.includes("*"))
        throw new Error(`${id} must export its component as Play.`);
      if (lobbies.includes(id) && !exports.includes("default"))
        throw new Error(`${id} must give its presets and files as: export default { … }`);
    },
  };
}

async function bundle(order: BundleOrder): Promise<void> {
  const { build, mergeConfig } = await import("vite");
  const { outDir, isDraft } = order;
  const config = pageConfig(outDir, [projectPlugin(order), ...(isDraft ? [] : [compressedTwins()])]);
  await build(
    mergeConfig(config, {
      configFile: false,
      logLevel: "silent",
      worker: { plugins: () => [projectPlugin(order)] },
      build: isDraft ? { minify: false, license: false } : {},
    }),
  );
}

await bundle(JSON.parse(process.argv[2] ?? "") as BundleOrder).catch((error: unknown) => {
  const lines = stripVTControlCharacters(messageOf(error)).split("\n");
  console.error(lines.filter((line) => !/^\s+at /.test(line)).join("\n"));
  process.exitCode = 1;
});
