// What this browser remembers of its user: a name, and the seats that they hold on this host.
import { randomHex } from "../net/random-hex.ts";
import { saved } from "./saved.ts";

export const MOST_SEATS_KEPT = 200;

export interface KeptSeat {
  code: string;
  /** Missing while the seat is the account's, and this browser has not opened it. */
  token?: string;
  /** As of the last visit, for the lobby's list. */
  game?: string;
  summary?: string;
  phase?: string;
  others?: string[];
  at: number;
}

export const guestName = saved("name", "");
export const isMuted = saved("muted", false);
export const keptSeats = saved<KeptSeat[]>("seats", []);

const guest = saved("guest", "");

export function guestId(): string {
  if (guest.value === "") guest.set(randomHex(12));
  return guest.value;
}

export function tokenFor(code: string): string | undefined {
  return keptSeats.value.find((kept) => kept.code === code)?.token;
}

export function keepSeat(seat: Omit<KeptSeat, "at">): void {
  const others = keptSeats.value.filter((kept) => kept.code !== seat.code);
  keptSeats.set([{ ...seat, at: Date.now() }, ...others].slice(0, MOST_SEATS_KEPT));
}

/** By its token, since another tab may hold a newer seat in the same room by now. */
export function forgetSeat(token: string | undefined): void {
  if (token !== undefined) keptSeats.set(keptSeats.value.filter((kept) => kept.token !== token));
}
