import type { Game } from "../../shared/core/game.ts";
import { codeFromInput } from "../../shared/core/invite-code.ts";
import type { MatchReport } from "../../shared/core/protocol.ts";
import type { RefusalJson } from "../../shared/core/refusal.ts";
import { Api, ApiError, problemOf } from "./api.ts";
import { baseOf, checkOptions, type ConnectOptions, explained, mistake } from "./connect-options.ts";
import { findMatch } from "./quick-match.ts";
import { randomHex } from "./random-hex.ts";
import { claimSeat } from "./reservations.ts";
import { Room } from "./room.ts";
import { LiveSession } from "./session.ts";

/** Goes into a room. From then on it stays there by itself, through lost links and restarts of the server. */
export async function connect<G extends Game>(game: G, options: ConnectOptions<G>): Promise<Room<G>> {
  checkOptions(options);
  const { url, headers, guest = randomHex(12) } = options;
  const api = new Api(baseOf(url), guest);
  api.headers = headers && (typeof headers === "function" ? headers : () => headers);
  api.sendsCookies = true;

  const { code, token } = await enter(api, game, options).catch((error: unknown) => {
    throw explained(error, api.base, options.name);
  });
  const session = new LiveSession({
    api,
    code,
    token: token || undefined,
    game: game.id,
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
  const report = await api.get<MatchReport>(`matches/${code}`, token || undefined);
  if (report.game !== game.id) throw mistake(`That room plays "${report.game}", and not "${game.id}".`);
  if (token !== undefined) return { code, token };
  if (!options.watch) return { code, token: await claimSeat(api, code, name, choice) };
  try {
    return { code, token: (await api.post<{ token: string }>(`matches/${code}/spectators`, { name })).token };
  } catch (error) {
    // Somebody in a crowd has no name, and so no token.
    if (problemOf(error).code === "crowded") return { code, token: "" };
    throw error;
  }
}

async function quickMatch(
  api: Api,
  wish: { game: string; name?: string },
  stop = new AbortController().signal,
): Promise<{ code: string; token: string }> {
  stop.throwIfAborted();
  // The search waits out any failure, so the first request, which shows whether there is a queue, is made here.
  const ticket = await api.post<{ token: string }>("queue", wish).catch(async (error: ApiError) => {
    const isMissing =
      (error.cause as Response | undefined)?.status === 404 || error.message.includes("/queue");
    if (!isMissing) throw error;
    await api.get("games");
    throw mistake(`"quick" needs a server with the feature "accounts".`);
  });
  let why: RefusalJson | undefined;
  const seat = await findMatch(api, wish, stop, ({ problem }) => (why = problem), ticket.token);
  stop.throwIfAborted();
  if (!seat) throw new ApiError(why as RefusalJson);
  return seat;
}
