// A seat goes to another device or another host in a URL's fragment, which no server or log sees.
import { keepSeat, tokenFor } from "../guest.ts";
import { pageUrl } from "../host.ts";

export function seatLink(code: string, base: string | undefined, token: string): string {
  return `${pageUrl(code, base)}#seat=${token}`;
}

/** For a player who has just agreed to follow the room, and need not be asked again there. */
export function followLink(code: string, base: string, token: string): string {
  return `${seatLink(code, base, token)}&following`;
}

/** Takes the token out of the address. Gives it if the player must first say that the seat is theirs. */
export function offeredToken(code: string): string | undefined {
  const [, token, isFollowing] = /^#seat=([\w-]+)(&following)?$/.exec(location.hash) ?? [];
  if (token === undefined) return undefined;
  history.replaceState(null, "", location.pathname);
  // No link may quietly put another seat in place of one that is kept.
  if (!isFollowing || (tokenFor(code) ?? token) !== token) return token;
  keepSeat({ code, token });
  return undefined;
}
