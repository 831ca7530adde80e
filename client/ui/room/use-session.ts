import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { GameInfo } from "../../../shared/core/protocol.ts";
import type { RefusalJson } from "../../../shared/core/refusal.ts";
import { problemOf } from "../../net/api.ts";
import { LiveSession, type Session } from "../../net/session.ts";
import type { GameClient } from "../game-client.ts";
import { actionKeeper } from "../guest.ts";
import { api as pageApi } from "../host.ts";
import { notify } from "../notice.tsx";
import { clientOf } from "../wiring.ts";

/** What the entrance gives a room's page, or a shared screen's. */
export interface PageProps {
  code: string;
  /** Somebody in a crowd of spectators has none. */
  token: string | undefined;
  game: GameInfo;
  games: GameInfo[];
  onStopped: (why: RefusalJson) => void;
  onWantsSeat: () => void;
}

export function useSession(
  { code, token, game, onStopped }: Omit<PageProps, "games" | "onWantsSeat">,
  api = pageApi,
): Session | null {
  const [session, setSession] = useState<Session | null>(null);
  useLayoutEffect(() => {
    const left = new AbortController();
    const open = ({ evolveView, realtime }: Awaited<ReturnType<GameClient["view"]>>): void => {
      if (left.signal.aborted) return;
      const rules = { game: game.id, evolveView, realtime };
      const opened = new LiveSession({ api, code, token, ...rules, keeper: actionKeeper });
      opened.listen({ refused: (why) => notify(why.message) });
      addEventListener("online", () => opened.hurry(), left);
      document.addEventListener("visibilitychange", () => opened.hurry(), left);
      left.signal.addEventListener("abort", () => opened.stop());
      setSession(opened);
    };
    clientOf(game.id)
      .view()
      .then(open, (error: unknown) => onStopped(problemOf(error)));
    return () => left.abort();
  }, []);

  const status = session?.status.value;
  useEffect(() => {
    if (status?.is === "stopped") onStopped(status.why);
  }, [status]);
  return session;
}
