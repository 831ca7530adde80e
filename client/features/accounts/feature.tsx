import type { JSX } from "preact";
import type { Feature, Slots } from "../../ui/feature.ts";
import { useLoaded } from "../../ui/hooks.ts";
import { AccountBar } from "./account-bar.tsx";
import { AccountSeat } from "./account-seat.tsx";
import { QuickMatch } from "./quick-match.tsx";

export const accounts: Feature = {
  slots: { LobbyHeader: AccountBar, GameButton: QuickMatch, LobbyFooter: LeaderboardsSection, EndNote },
  Gate: AccountSeat,
};

export function Leaderboards(): JSX.Element {
  const { value, problem } = useLoaded(() => import("./leaderboards.tsx"), null);
  return value ? <value.Leaderboards /> : <p class="empty">{problem?.message ?? "Looking…"}</p>;
}

function EndNote(props: Slots["EndNote"]): JSX.Element | null {
  const { value } = useLoaded(() => import("./standing.tsx"), null);
  return value ? <value.Standing {...props} /> : null;
}

function LeaderboardsSection(): JSX.Element {
  return (
    <section class="stack" aria-label="Leaderboards">
      <h2>Leaderboards</h2>
      <Leaderboards />
    </section>
  );
}
