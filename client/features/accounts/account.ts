// The account that this browser is signed in to, and keeping its seats in step with the browser's own.
import type { HeldRoom, SignedIn } from "../../../shared/features/accounts/protocol.ts";
import { problemOf } from "../../net/api.ts";
import { keptSeats, MOST_SEATS_KEPT } from "../../ui/guest.ts";
import { api } from "../../ui/host.ts";
import { notify } from "../../ui/notice.tsx";
import { saved } from "../../ui/saved.ts";

const NOBODY: SignedIn = { name: "", token: "" };

export const account = saved("account", NOBODY);

export function isSignedIn(): boolean {
  return Boolean(account.value.token);
}

/** Rooms that only the account could open go with it. */
export function forgetAccount(): void {
  account.set(NOBODY);
  keptSeats.set(keptSeats.value.filter(({ token }) => token !== undefined));
}

/** A request with the account's token. If the session has been ended elsewhere, the page follows. */
export async function asAccount<T>(path: string, body: object = {}): Promise<T> {
  const { token } = account.value;
  try {
    return await api.post<T>(path, body, token);
  } catch (error) {
    const { code, message } = problemOf(error);
    if (code === "needs-account" && token === account.value.token) {
      forgetAccount();
      notify(message);
    }
    throw error;
  }
}

/** Gives the account this browser's seats, and lists the account's other rooms here. */
export async function syncSeats(): Promise<HeldRoom[]> {
  const { token: session } = account.value;
  const seats = keptSeats.value
    .flatMap(({ code, token }) => (token === undefined ? [] : { code, token }))
    .slice(0, MOST_SEATS_KEPT);
  const held = await asAccount<HeldRoom[]>("account/seats", { seats });
  if (session !== account.value.token) return held;
  const kept = new Map(keptSeats.value.filter(({ token }) => token).map((seat) => [seat.code, seat]));
  // A transferred room is not listed anew, but signing out must still take its token from this browser.
  for (const room of held.filter(({ moved }) => !moved)) {
    const known = kept.get(room.code);
    kept.set(room.code, { ...known, ...room, at: Math.max(room.at, known?.at ?? 0) });
  }
  keptSeats.set([...kept.values()].sort((a, b) => b.at - a.at));
  return held;
}
