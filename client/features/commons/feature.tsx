import type { ComponentType } from "preact";
import type { Feature } from "../../ui/feature.ts";
import { commonsUrl } from "./address.ts";
import { CommonsCard } from "./commons-card.tsx";
import { CommonsGate } from "./commons-gate.tsx";

/** `Leaderboards` is what a scene's notice of that name shows. */
export function commons({ Leaderboards }: { Leaderboards?: ComponentType } = {}): Feature {
  return {
    pages: { commons: () => <CommonsGate Leaderboards={Leaderboards} /> },
    slots: { LobbyCard: CommonsCard },
  };
}

/** The address that puts a player at a scene's start. */
export function walkUrl(scene: string): string {
  return `${commonsUrl(scene)}&at=start`;
}
