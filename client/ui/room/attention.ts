// Keeps a device awake in a room, and calls its player back when the match waits for them.
import { effect } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { GameUi } from "../game-client.ts";
import { showTitle } from "../site.ts";
import type { RoomProps } from "./room-props.ts";

const BUZZ_MS = 120;

/** Browsers allow it on HTTPS and on localhost, and take it back whenever the tab is hidden. */
export function useStayingAwake(): void {
  useEffect(() => {
    // In a frame that is for the page around it to ask.
    if (window.parent !== window) return undefined;
    const left = new AbortController();
    const hold = async (): Promise<void> => {
      const lock = await (navigator.wakeLock as WakeLock | undefined)?.request();
      if (left.signal.aborted) return lock?.release();
      left.signal.addEventListener("abort", () => void lock?.release());
    };
    const tryToHold = (): void => void hold().catch(() => {});
    tryToHold();
    document.addEventListener("visibilitychange", tryToHold, left);
    return () => left.abort();
  }, []);
}

export function useAttention({ session, facts }: RoomProps, title: string, ui: GameUi | undefined): void {
  const [isTurn, setIsTurn] = useState(false);
  const isPlaying = facts.phase === "playing" && facts.match === session.match;
  useStayingAwake();

  useEffect(
    () =>
      effect(() => {
        const [view, { seat }] = [session.watch(), session];
        const isCurrent = isPlaying && session.match === facts.match;
        setIsTurn(isCurrent && seat !== null && (ui?.isTurn?.(view, seat) ?? false));
      }),
    [ui, isPlaying],
  );

  useEffect(() => {
    // A page that has not been touched yet may not buzz.
    if (isTurn && "vibrate" in navigator && navigator.userActivation.hasBeenActive)
      navigator.vibrate(BUZZ_MS);
    const left = new AbortController();
    const name = (): void => showTitle(isTurn && document.hidden ? `Your turn! ${title}` : title);
    name();
    document.addEventListener("visibilitychange", name, left);
    return () => left.abort();
  }, [isTurn]);
}
