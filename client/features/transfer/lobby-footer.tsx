import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { MOST_SEATS_ASKED, type Whereabouts } from "../../../shared/features/transfer/protocol.ts";
import { keptSeats } from "../../ui/guest.ts";
import { api } from "../../ui/host.ts";
import { operatorKey } from "./operator-key.ts";

/** Notes which of this browser's rooms have gone to other hosts, and which have come back. */
async function noteWhereabouts(): Promise<void> {
  const seats = keptSeats.value
    .flatMap(({ code, token }) => (token === undefined ? [] : { code, token }))
    .slice(0, MOST_SEATS_ASKED);
  if (seats.length === 0) return;
  const moved = await api.post<Whereabouts[]>("whereabouts", { seats });
  keptSeats.set(
    keptSeats.value.map((kept) => ({
      ...kept,
      movedTo: moved.find(({ code }) => code === kept.code)?.movedTo,
    })),
  );
}

export function LobbyFooter(): JSX.Element | null {
  // Without an answer the list stays as it was, and a room's entrance still tells.
  useEffect(() => void noteWhereabouts().catch(() => {}), []);
  if (operatorKey.value === "") return null;
  return (
    <a class="button quiet take-over" href={`${api.base}take-over`}>
      Take over a room…
    </a>
  );
}
