// The account that this browser is signed in to, and keeping its seats in step with the browser's own.
import { effect } from "@preact/signals";
import type { HeldRoom, SignedIn } from "../../../shared/features/accounts/protocol.ts";
import { forgetGuest, keptSeats, seatTokens } from "../../ui/guest.ts";
import { api } from "../../ui/host.ts";
import { notify } from "../../ui/notice.tsx";
import { saved } from "../../ui/saved.ts";

const NOBODY: SignedIn = { name: "", token: "" };

export const account = saved("account", NOBODY);

export function isSignedIn(): boolean {
  return Boolean(account.value.token);
}

/** After the account is deleted. Rooms that only it could open go with it, and the rest stay the guest's. */
export function forgetAccount(): void {
  account.set(NOBODY);
  keptSeats.set(keptSeats.value.filter(({ token }) => token !== undefined));
}

/** The device may be a shared one, so nothing of the account's stays on it. */
export function forgetPerson(): void {
  account.set(NOBODY);
  forgetGuest();
}

effect(() => void (api.account = account.value.token || undefined));
api.onSignedOut = ({ message }) => {
  forgetPerson();
  notify(message);
};

export function asAccount<T>(path: string, body: object = {}): Promise<T> {
  return api.post<T>(path, body, account.value.token);
}

/** Gives the account this browser's seats, and lists the account's other rooms here. */
export async function syncSeats(): Promise<void> {
  const { token: session } = account.value;
  const held = await asAccount<HeldRoom[]>("account/seats", { seats: seatTokens() });
  if (session !== account.value.token) return;
  const kept = new Map(keptSeats.value.filter(({ token }) => token).map((seat) => [seat.code, seat]));
  for (const room of held.filter(({ moved }) => !moved)) {
    const known = kept.get(room.code);
    kept.set(room.code, { ...known, ...room, at: Math.max(room.at, known?.at ?? 0) });
  }
  keptSeats.set([...kept.values()].sort((a, b) => b.at - a.at));
}
