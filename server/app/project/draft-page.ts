// A project's page straight from its source, through Vite's server. An edit reaches open pages without a build.
import { readFile } from "node:fs/promises";
import type { Server } from "node:http";
import { join } from "node:path";
import { Router } from "express";
import type { ViteDevServer } from "vite";
import { CLIENT_SOURCE } from "../../base/package-files.ts";
import type { Page } from "../../http/pages.ts";
import { loadVite, pageConfig } from "./page-config.ts";
import { type PageOrder, pageOrderOf, projectPlugin } from "./project-plugin.ts";
import type { Project } from "./project.ts";

/** Vite looks for no imports under node_modules, where Parea's own page lies. These are many files each, or CommonJS. */
const BUNDLED_AHEAD = [
  "preact",
  "preact/hooks",
  "preact/jsx-runtime",
  "preact/jsx-dev-runtime",
  "@preact/signals",
  "@preact/signals-core",
  "msgpackr",
  "@colyseus/schema",
  "phaser",
  "zod",
  "fflate",
  "omggif",
];

export class DraftPage {
  #project: Project;
  #order: PageOrder;
  #vite!: ViteDevServer;

  private constructor(project: Project) {
    this.#project = project;
    this.#order = pageOrderOf(project);
  }

  /** `onError` hears of code that does not compile. */
  static async open(project: Project, server: Server, onError: (error: Error) => void): Promise<DraftPage> {
    const { createLogger, createServer, mergeConfig } = await loadVite();
    const draft = new DraftPage(project);
    const customLogger = createLogger("error");
    customLogger.error = (message, { error } = {}) => onError(new Error(error?.message ?? message));
    draft.#vite = await createServer(
      mergeConfig(pageConfig("", [projectPlugin(() => draft.#order)]), {
        configFile: false,
        base: "/",
        appType: "custom",
        customLogger,
        cacheDir: join(project.root, ".parea", "vite"),
        optimizeDeps: { include: BUNDLED_AHEAD, exclude: ["parea"], entries: [] },
        server: {
          middlewareMode: true,
          hmr: { server, overlay: false },
          // Parea's own door stands in front.
          allowedHosts: true,
          cors: false,
          // Beyond these it serves only what a page imports, and so no deck.
          fs: { allow: [CLIENT_SOURCE, join(project.root, ".parea", "vite")] },
        },
      }),
    );
    return draft;
  }

  get page(): Page {
    const { framedBy = [], ...allow } = this.#project.allow ?? {};
    return {
      html: () => this.html("index.html", '<script type="module" src="/app/project/draft.tsx"></script>'),
      // Vite would start an editor for whoever asks.
      files: Router().use(/^(?!\/__open-in-editor)/i, (...args) => this.#vite.middlewares(...args)),
      allows: { ...allow, framedBy: ["'self'", ...framedBy], isDraft: true },
    };
  }

  async html(file: string, more = ""): Promise<string> {
    const html = await readFile(join(CLIENT_SOURCE, file), "utf8");
    return this.#vite.transformIndexHtml(`/${file}`, html.replace("</head>", `${more}</head>`));
  }

  /** Other games, or another title, need the page anew. */
  async follow(project: Project): Promise<void> {
    const before = JSON.stringify(this.#order);
    [this.#project, this.#order] = [project, pageOrderOf(project)];
    if (JSON.stringify(this.#order) !== before) await this.#vite.restart();
  }

  close(): Promise<void> {
    return this.#vite.close();
  }
}
