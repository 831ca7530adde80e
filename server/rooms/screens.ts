// Shared screens. One has a token and no seat, and is nobody: it has no name, and counts as no spectator.
import { refusal } from "../../shared/core/refusal.ts";
import type { Draft } from "./draft.ts";
import { hashToken, newToken } from "./identity.ts";
import { departureRefusal, withTokenRevoked } from "./roster.ts";

export const MOST_SCREENS = 4;

export function addScreen(draft: Draft): { token: string } {
  const { screens = [] } = draft.record;
  if (screens.length >= MOST_SCREENS) {
    const unused = screens.find((hash) => draft.room.feed.connectionsWith(hash).length === 0);
    if (!unused) throw refusal("full", `This room has ${MOST_SCREENS} screens, which is the most.`);
    removeScreen(draft, unused);
  }
  const token = newToken(draft.services.entropy);
  draft.record = { ...draft.record, screens: [...(draft.record.screens ?? []), hashToken(token)] };
  noteScreening(draft);
  return { token };
}

export function removeScreen(draft: Draft, tokenHash: string): void {
  const { feed } = draft.room;
  const screens = draft.record.screens?.filter((other) => other !== tokenHash);
  draft.record = { ...withTokenRevoked(draft.record, { tokenHash }, "unplugged"), screens };
  for (const connection of feed.connectionsWith(tokenHash))
    draft.afterwards(() => feed.dismiss(connection, departureRefusal("unplugged")));
}

/** A leader could keep a screen to themselves, and see in it what their rivals cannot. */
export function noteScreening(draft: Draft): void {
  const { game, match, record } = draft;
  if (game.screen && match.phase === "playing" && record.screens?.length)
    draft.record = { ...record, screened: match.id };
}
