// The composition root: the only code that wires a server's parts together.
import { once } from "node:events";
import type { Server } from "node:http";
import type { Request } from "express";
import type { Site } from "../../shared/core/site.ts";
import { Failure } from "../base/failure.ts";
import { localUrlOf, reachableUrls } from "../base/network/addresses.ts";
import { Rooms } from "../cluster/rooms.ts";
import type { Feature, Listener, OpenFeature, Stop } from "../features/feature.ts";
import { answerUpgrades, createApp } from "../http/app.ts";
import { hostRoutes } from "../http/host-routes.ts";
import { Listening } from "../http/listening.ts";
import { Lookup } from "../http/lookup.ts";
import { matchRoutes } from "../http/match-routes.ts";
import { handlerUnder, takeUpgrades } from "../http/mount.ts";
import { operatorWith } from "../http/operator.ts";
import { type Page, pageRoutes, pageSender } from "../http/pages.ts";
import type { Route } from "../http/route.ts";
import { signInWith } from "../http/sign-in.ts";
import { Arenas } from "../rooms/arenas.ts";
import { personOf, userAccount } from "../rooms/identity.ts";
import { startPacking } from "../store/packing.ts";
import { Sockets } from "../transport/sockets.ts";
import { contentOf, featuresOf } from "./features.ts";
import { operating } from "./operating.ts";
import { type PareaOptions, readOptions } from "./options.ts";
import type { Parea } from "./parea.ts";
import { pageFor, projectFor } from "./project/page.ts";
import { openCluster, openServices, type ServiceParts } from "./services.ts";

/** What Parea's own commands and tests hand in, beside the options. */
export interface Parts extends ServiceParts {
  /** After those that the options name. */
  features?: readonly OpenFeature[];
  /** In place of the one that `page` would build. */
  page?: Page;
  /** Hears what the features have to tell once they are ready, such as the Studio's link. It is printed by default. */
  onNews?: (news: Promise<string[]>) => Promise<unknown>;
}

export interface WholeParea extends Parea {
  routes: readonly Route[];
  /** For other devices, best first. */
  addresses(): string[];
}

let isOpen = false;

export async function createParea(options: PareaOptions, parts: Parts = {}): Promise<WholeParea> {
  await using opened = new AsyncDisposableStack();
  if (parts.store) opened.adopt(parts.store, (store) => store.close());
  const settings = readOptions(options);
  if (isOpen) {
    throw new Failure(
      "This process runs a Parea server already, and Colyseus keeps one list of rooms for a whole process. Close that one first, or start this one in another process.",
    );
  }
  isOpen = true;
  opened.defer(() => void (isOpen = false));

  const project = parts.project === undefined ? await projectFor(settings.page) : parts.project;
  const content = contentOf(settings, project?.root);
  const openers = [...featuresOf(settings, content), ...(parts.features ?? [])];
  const services = {
    ...(await openServices(settings, { ...parts, project }, opened)),
    arenas: new Arenas(content.tree),
  };
  const page = parts.page ?? (settings.page ? await pageFor(project, services.games) : undefined);
  const sockets = opened.adopt(new Sockets(services), (open) => open.close());
  const cluster = opened.adopt(await openCluster(settings, services.log), (open) => open.close());
  const rooms = await Rooms.open(services, cluster);
  const features: Feature[] = [];
  const stops: (Stop | void)[] = [];
  let ownServer: Listening | undefined;
  let detach: (() => void) | undefined;
  opened.defer(async () => {
    const why = cluster.drain();
    // In a cluster it listens until its rooms are handed off, and passes on what comes meanwhile.
    if (!settings.redis) ownServer?.stop();
    await Promise.allSettled(stops.map(async (stop) => stop?.()));
    await Promise.allSettled(features.map(async (feature) => feature.close?.()));
    await rooms.close(why);
    await ownServer?.close();
    detach?.();
  });

  const { publicUrl, path, identify } = settings;
  const prefix = publicUrl?.pathname.replace(/\/$/, "") || path;
  const under = (origin: string): string => new URL(`${path}/`, origin).href;
  let listener: Listener = { bind: "127.0.0.1", port: 0 };
  const addresses = (): string[] =>
    publicUrl ? [`${publicUrl.origin}${prefix}/`] : reachableUrls(listener.bind, listener.port).map(under);
  const localUrl = (): string => under(localUrlOf(listener.bind, listener.port));
  const operator = operatorWith(settings.adminToken);
  const lookup = new Lookup(services, rooms, identify && signInWith(identify, services));
  const context = { services, cluster, rooms, lookup, addresses, localUrl, operator };
  for (const open of openers) features.push(await open(context));

  const pages = features.flatMap((feature) => feature.pages ?? []);
  async function siteFor(request: Request): Promise<Site> {
    const user = await lookup.signIn?.(request).catch(() => null);
    return {
      features: [...new Set([...settings.features, ...pages])],
      user: user && { key: personOf(userAccount(user.id)), name: user.name },
    };
  }
  const served = page && { ...page, send: pageSender(page, siteFor) };
  const routes: Route[] = [
    ...matchRoutes(services, rooms, lookup),
    ...hostRoutes({ ...context, prefix, title: project?.title ?? "Parea", routes: () => routes }),
    ...(served ? pageRoutes(served.send, pages) : []),
    ...features.flatMap((feature) => feature.routes ?? []),
  ];
  const door = {
    hosts: [...settings.allowHosts, ...(publicUrl ? [publicUrl.hostname] : [])],
    origins: [...settings.allowOrigins, ...(publicUrl ? [publicUrl.origin] : [])],
  };
  const app = createApp(services, cluster, {
    routes,
    middleware: features.flatMap((feature) => feature.middleware ?? []),
    operator,
    door,
    page: served,
    prefixes: [path, prefix],
    trustedProxies: settings.trustedProxies,
  });
  const upgrade = answerUpgrades(sockets, cluster, door);
  const operations = await operating(context);

  const running = opened.move();
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => (closing ??= running.disposeAsync());
  const closeAndThrow = (error: unknown): Promise<never> => close().then(() => Promise.reject(error));
  const { onNews = async (news) => (await news).forEach((line) => console.log(line)) } = parts;

  function requireNoServer(): void {
    if (closing) throw new Failure("This Parea has been closed.");
    if (ownServer || detach)
      throw new Failure("This Parea has an HTTP server already. Call attach or listen once.");
  }
  async function begin(on: Listener): Promise<void> {
    listener = on;
    await cluster.join(on.bind, on.port);
    stops.push(startPacking(services.store, services.clock, services.log));
    for (const feature of features) stops.push(feature.listening?.(on));
    const news = Promise.all(features.map(async (feature) => (await feature.ready?.()) ?? []));
    await onNews(news.then((lines) => lines.flat(), closeAndThrow));
  }
  async function listen(port = 2567, bind = "127.0.0.1"): Promise<string> {
    requireNoServer();
    ownServer = new Listening(services.log);
    ownServer.server.on("request", app).on("upgrade", upgrade);
    await ownServer
      .listen(port, bind)
      .then((taken) => begin({ bind, port: taken }))
      .catch(closeAndThrow);
    return localUrl();
  }
  async function attach(server: Server): Promise<void> {
    requireNoServer();
    if (typeof server?.address !== "function")
      throw new Failure("attach takes an HTTP server, such as the one that app.listen returns.");
    detach = takeUpgrades(server, path, upgrade);
    if (!server.listening) await once(server, "listening");
    const on = server.address();
    if (!closing)
      await begin(typeof on === "object" && on ? { bind: on.address, port: on.port } : listener).catch(
        closeAndThrow,
      );
  }
  const handler = handlerUnder(path, app, routes, page ? ["/assets"] : []);
  return { ...operations, handler, attach, listen, close, routes, addresses };
}
