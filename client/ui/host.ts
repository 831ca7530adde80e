// The host that served this page, and the page's place under it.
import { signal } from "@preact/signals";
import { normalCode } from "../../shared/core/invite-code.ts";
import type { GameInfo, HostInfo } from "../../shared/core/protocol.ts";
import { Api } from "../net/api.ts";
import { claimSeat } from "../net/reservations.ts";
import { guestId, keepSeat } from "./guest.ts";

const base = document.baseURI;
// The server's base is relative to the address that was loaded, and that address is about to change.
document.querySelector("base")?.setAttribute("href", base);

export const api = new Api(base, guestId());

function inAddress(pattern: RegExp): string | null {
  const code = pattern.exec(location.pathname)?.[1];
  return code === undefined ? null : normalCode(decodeURIComponent(code));
}

const codeInAddress = (): string | null => inAddress(/\/m\/([^/]+)\/?$/);

/** The match whose replay the page shows. A replay has its page to itself. */
export const replayId = inAddress(/\/r\/([^/]+)\/?$/);

/** The room that the page shows; `null` is the lobby. */
export const currentCode = signal(codeInAddress());
export const isInCommons = signal(false);

function readAddress(): void {
  currentCode.value = codeInAddress();
  isInCommons.value = `${location.origin}${location.pathname}`.replace(/\/$/, "") === commonsUrl();
}
readAddress();
addEventListener("popstate", readAddress);

export function commonsUrl(scene?: string): string {
  return `${base}commons${scene === undefined ? "" : `?scene=${encodeURIComponent(scene)}`}`;
}

export function goToCommons(): void {
  history.pushState(null, "", commonsUrl());
  readAddress();
}

export function pageUrl(code: string | null, at = base): string {
  return code === null ? at : `${at}m/${encodeURIComponent(code)}`;
}

/** Whether this room was entered from a table in the Commons, which is then where leaving it leads. */
export function cameFromCommons(): boolean {
  return (history.state as { fromCommons?: boolean } | null)?.fromCommons === true;
}

export function goTo(code: string | null): void {
  if (code === null && cameFromCommons()) return goToCommons();
  history.pushState({ fromCommons: code !== null && isInCommons.peek() }, "", pageUrl(code));
  isInCommons.value = false;
  currentCode.value = code;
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
export async function makeRoom(name: string, game: string, config: object = {}): Promise<void> {
  const { code } = await api.post<{ code: string }>("matches", { game, config });
  await takeSeat(code, name);
  goTo(code);
}

export async function takeSeat(code: string, name: string): Promise<string> {
  const token = await claimSeat(api, code, name);
  keepSeat({ code, token });
  return token;
}
