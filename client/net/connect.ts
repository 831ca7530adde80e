import type { Game, TypesOf } from "../../shared/core/game.ts";
import { codeFromInput } from "../../shared/core/invite-code.ts";
import type { MatchReport } from "../../shared/core/protocol.ts";
import type { RefusalJson } from "../../shared/core/refusal.ts";
import { Api, ApiError } from "./api.ts";
import { findMatch } from "./quick-match.ts";
import { randomHex } from "./random-hex.ts";
import { claimSeat } from "./reservations.ts";
import { Room } from "./room.ts";
import { LiveSession } from "./session.ts";

type Headers = Record<string, string>;

export interface ConnectOptions<G extends Game> {
  /** Where Parea is served, with its path. In a browser it may be relative, such as `/play`. */
  url: string | URL;
  /** Not needed with a `token`, or where the server's own sign-in gives one. */
  name?: string;
  /** The room to go into, by its code or its invite link. Without one, a room is made. */
  code?: string;
  /** With `code`, opens a seat that was taken earlier. */
  token?: string;
  /** With `code`, watches and takes no seat. */
  watch?: boolean;
  /** Waits in the game's queue for other players. The server needs the feature `accounts`. */
  quick?: boolean;
  /** Those of a room that is made. */
  config?: Partial<TypesOf<G>["config"]>;
  public?: boolean;
  choice?: Partial<TypesOf<G>["choice"]>;
  /** Sent with every request, for the program's own sign-in. A function is asked each time. */
  headers?: Headers | (() => Headers | Promise<Headers>);
  /** A random text that the program keeps for somebody who is not signed in, so that their saves stay theirs. */
  guest?: string;
  /** Gives up the search for a quick match. */
  signal?: AbortSignal;
}

/** Goes into a room. From then on it stays there by itself, through lost links and restarts of the server. */
export async function connect<G extends Game>(game: G, options: ConnectOptions<G>): Promise<Room<G>> {
  const { url, headers, guest = randomHex(12) } = options;
  const base = new URL(url, (globalThis as { location?: { href: string } }).location?.href);
  const api = new Api(`${base.origin}${base.pathname.replace(/\/?$/, "/")}`, guest);
  api.headers = headers && (typeof headers === "function" ? headers : () => headers);
  api.sendsCookies = true;

  const { code, token } = await enter(api, game, options);
  const session = new LiveSession({
    api,
    code,
    token,
    evolveView: (view, event) => game.evolveView(view, event),
    realtime: game.realtime,
  });
  let stop = (): void => {};
  await new Promise<void>((resolve, reject) => {
    stop = session.status.subscribe((status) => {
      if (status.is === "online") resolve();
      else if ("why" in status) reject(new ApiError(status.why));
    });
  })
    .finally(() => stop())
    .catch((error: unknown) => {
      session.stop();
      throw error;
    });
  await session.caughtUp();
  return new Room(game, api, session, token);
}

async function enter<G extends Game>(
  api: Api,
  game: G,
  options: ConnectOptions<G>,
): Promise<{ code: string; token: string }> {
  const { name, token, choice, config } = options;
  if (options.code === undefined && (token !== undefined || options.watch))
    throw new ApiError({ code: "bad-request", message: `"token" and "watch" need the room's "code".` });
  if (options.quick) return quickMatch(api, { game: game.id, name }, options.signal);
  if (options.code === undefined) {
    const { code } = await api.post<{ code: string }>("matches", {
      game: game.id,
      config,
      public: options.public,
    });
    return { code, token: await claimSeat(api, code, name, choice) };
  }

  const code = encodeURIComponent(codeFromInput(options.code));
  if (code === "") throw new ApiError({ code: "not-found", message: "No room here has that code." });
  const report = await api.get<MatchReport>(`matches/${code}`, token);
  if (report.game !== game.id)
    throw new ApiError({
      code: "bad-request",
      message: `That room plays "${report.game}", and not "${game.id}".`,
    });
  if (token !== undefined) return { code, token };
  if (!options.watch) return { code, token: await claimSeat(api, code, name, choice) };
  return { code, token: (await api.post<{ token: string }>(`matches/${code}/spectators`, { name })).token };
}

async function quickMatch(
  api: Api,
  wish: { game: string; name?: string },
  stop = new AbortController().signal,
): Promise<{ code: string; token: string }> {
  let why: RefusalJson | undefined;
  const seat = await findMatch(api, wish, stop, ({ problem }) => (why = problem));
  stop.throwIfAborted();
  if (!seat) throw new ApiError(why as RefusalJson);
  return seat;
}
