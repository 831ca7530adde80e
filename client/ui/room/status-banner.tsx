import type { JSX } from "preact";
import type { Session } from "../../net/session.ts";
import { askFeatures } from "../wiring.ts";

export function StatusBanner({ session }: { session: Session }): JSX.Element | null {
  const status = session.status.value;
  const halted = session.facts.value?.halted;
  if (status.is === "online" && halted) {
    return (
      <p class="banner" role="alert">
        {halted}
      </p>
    );
  }
  if (status.is === "online" || status.is === "stopped") return null;
  const banner =
    status.is === "offline" && askFeatures((feature) => feature.offlineBanner?.(session, status.why));
  if (banner) return banner;
  return (
    <p class="banner" role="status">
      {status.is === "connecting"
        ? "Connecting…"
        : `${status.why.message} Reconnecting…${session.seat === null ? "" : " Your seat and moves are safe."}`}
    </p>
  );
}
