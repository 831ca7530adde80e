// What `connect` takes, and what it says of a mistake in that.
import type { Game, TypesOf } from "../../shared/core/game.ts";
import { ApiError } from "./api.ts";

type Headers = Record<string, string>;

/** What `connect` takes: the server, the room, and who goes in. */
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

const NAMES = "url name code token watch quick config public choice headers guest signal".split(" ");

export function mistake(message: string): ApiError {
  return new ApiError({ code: "bad-request", message });
}

export function checkOptions<G extends Game>(options: ConnectOptions<G>): void {
  const stranger = Object.keys(options).find((name) => !NAMES.includes(name));
  if (stranger) throw mistake(`connect has no option "${stranger}". It takes ${NAMES.join(", ")}.`);
  if (options.code === undefined && (options.token !== undefined || options.watch))
    throw mistake(`"token" and "watch" need the room's "code".`);
}

/** With a slash at its end. */
export function baseOf(url: string | URL | undefined): string {
  const page = (globalThis as { location?: { href: string } }).location?.href;
  try {
    const { protocol, origin, pathname } = new URL(url as string, page);
    if (url !== undefined && /^https?:$/.test(protocol)) return origin + pathname.replace(/\/?$/, "/");
  } catch {
    // It is no URL at all, which the same words cover.
  }
  throw mistake(
    `"url" must be an http:// or https:// address${page ? ", or a path" : ""}, and is ${String(url)}.`,
  );
}

/** The server's words are for a player. Where the cause is an option, these are for the programmer. */
export function explained(error: unknown, base: string, name: string | undefined): unknown {
  if (!(error instanceof ApiError)) return error;
  const { cause, message } = error;
  if (cause instanceof Response && cause.status < 500)
    return mistake(`${base} answers with ${cause.status}, and not as Parea. Check the path in "url".`);
  if (name === undefined && message.startsWith("A name "))
    return mistake(`"name" is needed, since the server's sign-in gave none.`);
  return error;
}
