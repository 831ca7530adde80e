// Puts a project's games, its name and its look into Parea's page, and leaves out what it does not keep.
import { join } from "node:path";
import type { Plugin } from "vite";
import { CLIENT_SOURCE } from "../../base/package-files.ts";
import { SHIPPED_IDS } from "../games.ts";
import { FEATURE_NAMES } from "../options.ts";
import type { Project } from "./project.ts";
import { SOURCE_FOLDER } from "./revision.ts";

/** What the page is made from, as plain data. */
export interface PageOrder extends Pick<Project, "root" | "title" | "logo" | "stylesheet"> {
  games: (Project["sources"][number] & { id: string })[];
  dropped: string[];
}

export function pageOrderOf(project: Project): PageOrder {
  const { root, title, logo, stylesheet, sources, games, shipped, features } = project;
  const kept: string[] = [...shipped, ...features];
  return {
    root,
    title,
    logo,
    stylesheet,
    games: sources.map((files, i) => ({ ...files, id: games[i]?.id ?? "" })),
    dropped: [...SHIPPED_IDS, ...FEATURE_NAMES].filter((name) => !kept.includes(name)),
  };
}

/** The page must hold one copy of each, whichever the project's own folder would give. */
const SINGLE = /^(?:parea|preact|@preact\/signals|phaser|zod)(?:\/|$)/;

export const forward = (path: string): string => path.replaceAll("\\", "/");
export const inClient = (name: string): string => forward(join(CLIENT_SOURCE, name));
const quoted = (path: string): string => JSON.stringify(forward(path));
const escaped = (text: string): string => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** Under `parea dev` an edit runs these modules again, and they fill in what the page holds already. */
const lasting = (empty: string): string =>
  `import.meta.hot ? (import.meta.hot.data.held ??= ${empty}) : ${empty}`;

function projectModules({ games, logo, stylesheet }: PageOrder): Record<string, string> {
  // Rules make zod schemas as they load, and zod must be told first not to try eval.
  const lazy = (path: string): string => `import("../replay/no-eval.ts").then(() => import(${quoted(path)}))`;
  const clients = games.map(
    ({ id, rules, page = inClient("ui/room/plain-play.tsx"), lobby }, i) => `${JSON.stringify(id)}: {
      view: () => ${lazy(rules)}.then((rules) => rules.default),
      ui: () => ${lazy(page)}.then((exported) => ({ ...exported })),
      ${lobby ? `lobby: lobby${i},` : ""}
    }`,
  );
  return {
    [inClient("app/project/clients.ts")]: `
      ${games.map(({ lobby }, i) => (lobby ? `import lobby${i} from ${quoted(lobby)};` : "")).join("\n")}
      export const PROJECT_CLIENTS = Object.assign(${lasting("{}")}, { ${clients.join(",")} });
      import.meta.hot?.accept();`,
    [inClient("app/project/rules.ts")]: `
      ${games.map(({ rules }, i) => `import game${i} from ${quoted(rules)};`).join("\n")}
      export const PROJECT_GAMES = Object.assign(${lasting("[]")}, [${games.map((_, i) => `game${i}`).join(",")}]);
      import.meta.hot?.accept();`,
    [inClient("app/project/look.ts")]: `
      ${stylesheet ? `import ${quoted(stylesheet)};` : ""}
      ${logo ? `export { default as LOGO } from ${quoted(logo)};` : "export const LOGO = undefined;"}`,
  };
}

/** `order` is asked each time, since `parea dev` follows edits. */
export function projectPlugin(order: () => PageOrder): Plugin {
  const { root } = order();
  const source = `${forward(join(root, SOURCE_FOLDER))}/`;
  const isStray = (id: string): boolean =>
    id.startsWith(`${forward(root)}/`) && !id.startsWith(source) && !id.includes("/node_modules/");
  const isA = (kind: "page" | "lobby" | "server", id: string): boolean =>
    order().games.some((files) => files[kind] !== undefined && forward(files[kind]) === id);
  return {
    name: "project",
    enforce: "pre",
    config: () => ({
      define: Object.fromEntries(
        order().dropped.map((name) => [`import.meta.env.DROPS_${name.toUpperCase()}`, "true"]),
      ),
    }),
    resolveId: {
      filter: { id: SINGLE },
      handler(id) {
        return this.resolve(id, inClient("main.tsx"));
      },
    },
    load(url) {
      const [id = ""] = url.split("?");
      if (isA("server", id))
        throw new Error(`${id} is the server's alone, so no page or rules may import it.`);
      return id.startsWith(inClient("app/project/")) ? projectModules(order())[id] : undefined;
    },
    transformIndexHtml: { order: "pre", handler: (html) => branded(html, order()) },
    moduleParsed({ id, exports, importedIds }) {
      // A change elsewhere would not build the page again, and browsers would keep the old rules.
      const stray = id.startsWith(source) && importedIds.find(isStray);
      if (stray) throw new Error(`${id} imports ${stray}. Move that into ${SOURCE_FOLDER}/.`);
      if (isA("page", id) && !exports.includes("Play") && !exports.includes("*"))
        throw new Error(`${id} must export its component as Play.`);
      if (isA("lobby", id) && !exports.includes("default"))
        throw new Error(`${id} must give its presets and files as: export default { … }`);
    },
  };
}

/** The page takes its name from its title, and sets its icon to the logo if there is one. */
function branded(html: string, { title }: PageOrder): string {
  if (title === undefined) return html;
  return html.replaceAll("Parea", () => escaped(title)).replace("/app/favicon.svg", "data:,");
}
