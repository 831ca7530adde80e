// A seat goes to another device or another host in a URL's fragment, which no server or log sees.
import { guestName, keepScreen, keepSeat, screenToken, tokenFor } from "../guest.ts";
import { pageUrl } from "../host.ts";

export function seatLink(code: string, base: string | undefined, token: string): string {
  return `${pageUrl(code, base)}#seat=${token}`;
}

/**
 * For a player who has just agreed to follow the room, and need not be asked again there. Their name goes in the
 * query, since a host of an earlier release takes no other fragment.
 */
export function followLink(code: string, base: string, token: string): string {
  const url = new URL(`${seatLink(code, base, token)}&following`);
  if (guestName.value !== "") url.searchParams.set("name", guestName.value);
  return url.href;
}

export function screenLink(code: string, base: string | undefined, token: string): string {
  return `${pageUrl(code, base)}#screen=${token}`;
}

/** The token of the screen that this page is to be. It leaves the address, which the whole room can read. */
export function ownScreenToken(code: string): string | undefined {
  const [isScreen, token] = /^#screen(?:=([\w-]+))?$/.exec(location.hash) ?? [];
  if (!isScreen) return undefined;
  if (token !== undefined) keepScreen(code, token);
  history.replaceState(null, "", `${location.pathname}#screen`);
  return screenToken(code);
}

/** Takes the token out of the address. Gives it if the player must first say that the seat is theirs. */
export function offeredToken(code: string): string | undefined {
  const [, token, isFollowing] = /^#seat=([\w-]+)(&following)?$/.exec(location.hash) ?? [];
  if (token === undefined) return undefined;
  const name = new URLSearchParams(location.search).get("name");
  history.replaceState(null, "", location.pathname);
  // No link may quietly put another seat in place of one that is kept.
  if (!isFollowing || (tokenFor(code) ?? token) !== token) return token;
  keepSeat({ code, token });
  if (name !== null && guestName.value === "") guestName.set(name);
  return undefined;
}
