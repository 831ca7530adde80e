import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { GameInfo } from "../../../shared/core/protocol.ts";
import type { RefusalJson } from "../../../shared/core/refusal.ts";
import { clockText, counted } from "../../../shared/core/text.ts";
import type { QueueReport, QueueTicket } from "../../../shared/features/accounts/protocol.ts";
import { problemOf } from "../../net/api.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { keepSeat } from "../../ui/guest.ts";
import { useTask, useTicks } from "../../ui/hooks.ts";
import { api, goTo, makeRoom } from "../../ui/host.ts";
import { ErrorText } from "../../ui/notice.tsx";
import { clientOf } from "../../ui/wiring.ts";

const ASK_EVERY_MS = 1000;

interface Search {
  report?: QueueReport;
  problem?: RefusalJson;
}

function isPassing({ code, retryAfter }: RefusalJson): boolean {
  return code === "offline" || retryAfter !== undefined;
}

function enter(code: string, token: string): void {
  keepSeat({ code, token });
  goTo(code);
}

/** Waits in the queue until there is a room, and goes there. It leaves the queue when it is stopped. */
async function search(wish: object, stop: AbortSignal, show: (state: Search) => void): Promise<void> {
  let token: string | undefined;
  while (!stop.aborted) {
    try {
      token ??= (await api.post<QueueTicket>("queue", wish)).token;
      const report = await api.get<QueueReport>("queue", token);
      if (report.code !== null && !stop.aborted) return enter(report.code, token);
      show({ report });
    } catch (error) {
      const problem = problemOf(error);
      show({ problem });
      if (!isPassing(problem)) return;
    }
    await new Promise((resolve) => {
      setTimeout(resolve, ASK_EVERY_MS);
      stop.onabort = resolve;
    });
  }
  // A ticket that cannot be handed back is passed over in a few seconds.
  if (token !== undefined) await api.post("queue/leave", {}, token).catch(() => {});
}

interface QuickProps {
  game: GameInfo;
  name: string;
  onClose: () => void;
}

export function QuickDialog({ game, name, onClose }: QuickProps): JSX.Element {
  const [{ report, problem }, setState] = useState<Search>({});
  const [since, setSince] = useState(Date.now);
  const searching = useRef(new AbortController());
  const task = useTask();
  const wish = { game: game.id, name };
  useTicks(1000);
  useEffect(() => {
    const stop = (searching.current = new AbortController());
    setState({});
    void search(wish, stop.signal, setState);
    // The match starts as soon as everyone is in, so its drawing is fetched during the wait.
    clientOf(game.id)
      .ui()
      .catch(() => {});
    return () => stop.abort();
  }, [since]);

  const instead = (work: () => Promise<unknown>) => (): void => {
    searching.current.abort();
    task.run(work);
  };
  const playBots = async (): Promise<void> => {
    const { code, token } = await api.post<QueueTicket>("queue", { ...wish, bots: true });
    if (code !== null) enter(code, token);
  };
  const hasEnded = (searching.current.signal.aborted && !task.isBusy) || (problem && !isPassing(problem));
  const others = (report?.waiting ?? 1) - 1;

  return (
    <Dialog title="Quick match" onClose={onClose}>
      <p>
        <span class="strong">{game.title}</span>
        <small class="soft">{report?.summary ?? "\u00a0"}</small>
      </p>
      {hasEnded ? (
        <button type="button" class="primary" onClick={() => setSince(Date.now())}>
          Look again
        </button>
      ) : (
        <div class="searching row">
          <span class="pips" aria-hidden="true">
            <i />
            <i />
            <i />
          </span>
          <p class="grow" role="status">
            {others > 0 ? `Found ${counted(others, "other player")}. Starting soon…` : "Looking for players…"}
          </p>
          <span class="code" role="timer">
            {clockText(Date.now() - since)}
          </span>
        </div>
      )}
      <ErrorText
        text={task.error || (problem && problem.message + (isPassing(problem) ? " Trying again…" : ""))}
      />
      {report?.advice && (
        <p class="soft" role="status">
          {report.advice}
        </p>
      )}
      <div class="row wrap">
        {report?.hasBots && (
          <button type="button" class={report.advice ? "primary grow" : "grow"} onClick={instead(playBots)}>
            Play with a bot
          </button>
        )}
        <button type="button" class="grow" onClick={instead(() => makeRoom(name, game.id))}>
          Invite a friend
        </button>
      </div>
    </Dialog>
  );
}
