// The host that served this page, and the page's place under it.
import { effect, signal } from "@preact/signals";
import type { GameInfo, HostInfo } from "../../shared/core/protocol.ts";
import { Api } from "../net/api.ts";
import { claimSeat } from "../net/reservations.ts";
import { guestId, keepScreen, keepSeat } from "./guest.ts";

const base = document.baseURI;
// The server's base is relative to the address that was loaded, and that address is about to change.
document.querySelector("base")?.setAttribute("href", base);

/** The HTTP API of the host that served this page. */
export const api = new Api(base, guestId());
effect(() => void (api.guest = guestId()));

function pathInAddress(): string {
  return location.pathname.slice(new URL(base).pathname.length).replace(/\/$/, "");
}

/** What the page shows: "" is the lobby, "m/CODE" a room and "r/ID" a replay. Other paths are the features'. */
export const pagePath = signal(pathInAddress());
addEventListener("popstate", () => (pagePath.value = pathInAddress()));

/** Shows another page of this host, without a reload. */
export function navigate(url: string, state: object | null = null): void {
  history.pushState(state, "", url);
  pagePath.value = pathInAddress();
}

export function pageUrl(code: string | null, at = base): string {
  return code === null ? at : `${at}m/${encodeURIComponent(code)}`;
}

export interface WayBack {
  url: string;
  label: string;
}

/** Where leaving a room leads: to the lobby, unless it was entered from another page. */
export function wayBack(): WayBack {
  return (history.state as { back?: WayBack } | null)?.back ?? { url: base, label: "Back to the lobby" };
}

/** Goes into a room, or with `null` out of it. */
export function goTo(code: string | null, back?: WayBack): void {
  navigate(code === null ? wayBack().url : pageUrl(code), { back });
}

/** A link's click, without a reload unless it is meant for another tab. */
export function follow(code: string | null): (event: MouseEvent) => void {
  return (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    goTo(code);
  };
}

/** An answer that does not change while the page is open. A failure is not kept. */
function once<T>(path: string): () => Promise<T> {
  let answer: Promise<T> | undefined;
  return () =>
    (answer ??= api.get<T>(path).catch((error: unknown) => {
      answer = undefined;
      throw error;
    }));
}

export const gameInfos = once<GameInfo[]>("games");

export function isLocalOnly(url: string): boolean {
  return /^(?:localhost|127\.[\d.]+|\[::1\])$/.test(new URL(url).hostname);
}

/** Where friends reach this host. Whoever runs it usually has it open at localhost, which is no use to them. */
export async function inviteBases(): Promise<string[]> {
  if (!isLocalOnly(base)) return [base];
  const { addresses } = await api.get<HostInfo>("host");
  return addresses.length > 0 ? addresses : [base];
}

/** Makes a room, takes its first seat and goes there. */
export async function makeRoom(name: string, game: string, config: object = {}): Promise<string> {
  const { code } = await api.post<{ code: string }>("matches", { game, config });
  await takeSeat(code, name);
  goTo(code);
  return code;
}

/** Makes a room in which this device is the shared screen, and goes there. */
export async function makeScreenRoom(game: string): Promise<void> {
  const { code } = await api.post<{ code: string }>("matches", { game });
  keepScreen(code, (await api.post<{ token: string }>(`matches/${code}/screens`)).token);
  navigate(`${pageUrl(code)}#screen`);
}

/** With no name, the host gives one. */
export async function startWatching(code: string, name: string | undefined, waits = false): Promise<void> {
  const { token } = await api.post<{ token: string }>(`matches/${code}/spectators`, { name, waits });
  keepSeat({ code, token, isWatching: true });
}

export async function takeSeat(code: string, name: string, seat?: number): Promise<string> {
  const token = await claimSeat(api, code, name, undefined, seat);
  keepSeat({ code, token });
  return token;
}
