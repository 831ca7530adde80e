// The server of `parea dev`. It keeps one port and one page, and puts a new Parea behind them for each edit of the rules.
import { registerHooks } from "node:module";
import { join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import type { Logger } from "pino";
import type { Game } from "../../../shared/core/game.ts";
import type { Fault } from "../../../shared/features/workbench/protocol.ts";
import { localUrlOf } from "../../base/network/addresses.ts";
import { faultInWords, faultOf, readableLog } from "../../features/workbench/faults.ts";
import { Bench, workbench } from "../../features/workbench/feature.ts";
import { infoOf } from "../../http/host-routes.ts";
import { Listening } from "../../http/listening.ts";
import { createParea, type WholeParea } from "../create-parea.ts";
import { loadGames } from "../games.ts";
import type { PareaOptions } from "../options.ts";
import { DraftPage } from "./draft-page.ts";
import { forward } from "./project-plugin.ts";
import { type Project, requireProject } from "./project.ts";
import { SOURCE_FOLDER } from "./revision.ts";

export interface DevOptions {
  root: string;
  port: number;
  bind: string;
  logLevel: string;
  optionsFor(project: Project): PareaOptions;
  /** Called once, when the first rules that load are running. */
  onReady(url: string, parea: WholeParea, project: Project, news: string[]): void;
}

export class DevServer {
  readonly #options: DevOptions;
  readonly #source: string;
  readonly #bench = new Bench();
  readonly #log: Logger;
  readonly #http: Listening;
  #imports = 0;
  #url = "";
  #isPageBroken = false;
  #page: DraftPage | undefined;
  #running: { parea: WholeParea; project: Project } | undefined;
  /** Requests wait for it. */
  #change: Promise<unknown> = Promise.resolve();

  constructor(options: DevOptions) {
    const { root, logLevel } = options;
    const { links } = this.#bench;
    this.#options = options;
    this.#source = join(root, SOURCE_FOLDER);
    this.#log = readableLog(logLevel, root, (fault) => (this.#bench.thrown = fault));
    this.#http = new Listening(this.#log);
    this.#http.server.on("request", (request, response) =>
      links.carry(
        request,
        () => void this.#change.then(() => this.#running?.parea.handler(request, response)),
      ),
    );
    this.#http.server.on("upgrade", (request, stream) => {
      if (!links.relay(request, stream) && request.url?.startsWith("/ws/")) stream.destroy();
    });

    // Node keeps each module for ever, by its URL.
    const source = `${pathToFileURL(this.#source).href}/`;
    registerHooks({
      resolve: (specifier, context, next) => {
        const found = next(specifier, context);
        return found.url.startsWith(source)
          ? { ...found, url: `${found.url.split("?")[0]}?edition=${this.#imports}` }
          : found;
      },
    });
  }

  get url(): string {
    return this.#url;
  }

  /** After an edit that only pages see. */
  redraw(): void {
    if (this.#isPageBroken) this.#bench.broken = null;
    this.#isPageBroken = false;
    this.#bench.edition++;
  }

  /** Runs the project as it is now. If that does not load, it says why, and what was running goes on. */
  async reload(): Promise<void> {
    this.#imports++;
    this.#isPageBroken = false;
    const project = await this.#load().catch((error: unknown) =>
      this.#report(faultOf(error, this.#options.root)),
    );
    if (!project)
      return console.error(
        this.#running ? "The last rules that loaded are still running." : "Waiting for an edit…",
      );
    Object.assign(this.#bench, { broken: null, thrown: null });
    const replacing = this.#replace(project);
    this.#change = replacing.catch(() => {});
    await replacing;
  }

  async close(): Promise<void> {
    await this.#change;
    await this.#running?.parea.close();
    this.#bench.links.close();
    await this.#page?.close();
    await this.#http.close();
  }

  async #load(): Promise<Project> {
    const project = await requireProject(this.#options.root);
    const { games, packs = [] } = this.#options.optionsFor(project);
    // Whatever could keep a server from starting must show while the last one still runs.
    for (const { game } of await loadGames(games, { packs })) infoOf(game);
    return project;
  }

  #report(fault: Fault): void {
    if (fault.message !== this.#bench.broken?.message) console.error(`\n${faultInWords(fault)}`);
    this.#bench.broken = fault;
  }

  async #replace(project: Project): Promise<void> {
    const { port, bind } = this.#options;
    const last = this.#running;
    this.#url ||= localUrlOf(bind, await this.#http.listen(port, bind));
    this.#page ??= await DraftPage.open(project, this.#http.server, (error) => {
      if (this.#bench.broken) return;
      this.#isPageBroken = true;
      this.#report(faultOf(error, project.root));
    });
    await last?.parea.close();
    await this.#open(project);
  }

  async #open(project: Project): Promise<void> {
    const page = this.#page as DraftPage;
    const isFirst = !this.#running;
    await page.follow(project);
    const options = this.#options.optionsFor(project);
    const bench = workbench(this.#bench, {
      folder: this.#source,
      html: () => page.html("features/workbench/index.html"),
      moduleOf: (game) => this.#moduleOf(project, game),
    });
    let news: string[] = [];
    const parea = await createParea(
      // All of the workbench's seats are at one address.
      { ...options, log: this.#log, limits: { addressSharePercent: 100, ...options.limits } },
      { project, page: page.page, features: [bench], onNews: async (ready) => (news = await ready) },
    );
    await parea.attach(this.#http.server);
    this.#running = { parea, project };
    this.#bench.edition++;
    if (isFirst) this.#options.onReady(this.#url, parea, project, news);
    else console.log("Reloaded.");
  }

  #moduleOf({ games, sources }: Project, { id, decks: hasDecks }: Game): string {
    const { rules = "", server } = sources[games.findIndex((game) => game.id === id)] ?? {};
    return `./${forward(relative(this.#source, hasDecks && server ? server : rules))}`;
  }
}
