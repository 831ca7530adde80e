// What this browser remembers of its user: a name, and the seats that they hold or have held on this host.
import type { Unanswered } from "../net/outbox.ts";
import { randomHex } from "../net/random-hex.ts";
import type { Keeper } from "../net/session.ts";
import { saved, savedInTab } from "./saved.ts";

const MOST_SEATS_KEPT = 200;
const MOST_SCREENS_KEPT = 20;
const MOST_MATCHES_UNANSWERED = 20;

export interface KeptSeat {
  code: string;
  /** Missing while the seat is the account's, and this browser has not opened it. */
  token?: string;
  /** The token is a spectator's. */
  isWatching?: boolean;
  /** The last chat line that has been seen. */
  read?: number;
  /** As of the last visit, for the lobby's list. */
  game?: string;
  summary?: string;
  phase?: string;
  others?: string[];
  /** The base URL of the host that the room has gone to. */
  movedTo?: string;
  at: number;
}

export const guestName = saved("name", "");
export const isMuted = saved("muted", false);
/** Apart from the seats, since a laptop can hold a seat in one window and be the room's screen in another. */
const screens = saved<[code: string, token: string][]>("screens", []);
export const keptSeats = saved<KeptSeat[]>("seats", []);
/** Half-typed chat lines, by where they were typed. */
export const drafts = savedInTab<Record<string, string>>("drafts", {});
/** The settings that the last files gave, by room. The host keeps them secret, so the next files could not add to them. */
export const broughtSettings = savedInTab<Record<string, Record<string, unknown> | undefined>>("brought", {});
/** Their tokens open no seat any more, but still show whose past matches these are. */
const formerSeats = saved<KeptSeat[]>("former-seats", []);
const unanswered = saved<[place: string, actions: Unanswered][]>("unanswered", []);
const guest = saved("guest", "");

export function guestId(): string {
  if (guest.value === "") guest.set(randomHex(12));
  return guest.value;
}

/** Whoever uses this browser next is somebody else. */
export function forgetGuest(): void {
  guest.set(randomHex(12));
  guestName.set("");
  drafts.set({});
  broughtSettings.set({});
  for (const list of [keptSeats, formerSeats, unanswered]) list.set([]);
}

export function keptSeat(code: string): KeptSeat | undefined {
  return keptSeats.value.find((kept) => kept.code === code);
}

export function tokenFor(code: string): string | undefined {
  return keptSeat(code)?.token;
}

/** The latest tokens of seats, held or given up. */
export function seatTokens(): { code: string; token: string }[] {
  return [...keptSeats.value, ...formerSeats.value]
    .sort((a, b) => b.at - a.at)
    .flatMap(({ code, token, isWatching }) => (token === undefined || isWatching ? [] : { code, token }))
    .slice(0, MOST_SEATS_KEPT);
}

export function keepSeat(seat: Omit<KeptSeat, "at">): void {
  const known = keptSeat(seat.code);
  if (known?.token !== seat.token) forgetSeat(known?.token);
  const others = keptSeats.value.filter((kept) => kept.code !== seat.code);
  keptSeats.set([{ read: known?.read, ...seat, at: Date.now() }, ...others].slice(0, MOST_SEATS_KEPT));
}

export function screenToken(code: string): string | undefined {
  return new Map(screens.value).get(code);
}

/** The code of the room that this browser was last made the screen of. */
export function lastScreen(): string | undefined {
  return screens.value.at(-1)?.[0];
}

export function keepScreen(code: string, token: string): void {
  screens.set([
    ...screens.value.filter(([other]) => other !== code).slice(1 - MOST_SCREENS_KEPT),
    [code, token],
  ]);
}

export function noteRead(code: string, read: number): void {
  keptSeats.set(keptSeats.value.map((kept) => (kept.code === code ? { ...kept, read } : kept)));
}

/** By its token, since another tab may hold a newer seat in the same room by now. */
export function forgetSeat(token: string | undefined): void {
  const seat = keptSeats.value.find((kept) => token !== undefined && kept.token === token);
  if (!seat) return;
  keptSeats.set(keptSeats.value.filter((kept) => kept !== seat));
  if (!seat.isWatching)
    formerSeats.set(
      [{ code: seat.code, token, at: seat.at }, ...formerSeats.value].slice(0, MOST_SEATS_KEPT),
    );
}

export const actionKeeper: Keeper = {
  read: (place) => new Map(unanswered.value).get(place) ?? [],
  write(place, actions) {
    const others = unanswered.value.filter(([other]) => other !== place).slice(1 - MOST_MATCHES_UNANSWERED);
    unanswered.set(actions.length > 0 ? [...others, [place, actions]] : others);
  },
};
