import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { GameInfo } from "../../../shared/core/protocol.ts";
import { clockText, counted } from "../../../shared/core/text.ts";
import type { QueueReport, QueueTicket } from "../../../shared/features/accounts/protocol.ts";
import { isPassing } from "../../net/api.ts";
import { findMatch, type Search } from "../../net/quick-match.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { keepSeat } from "../../ui/guest.ts";
import { useTask, useTicks } from "../../ui/hooks.ts";
import { api, goTo, makeRoom } from "../../ui/host.ts";
import { ErrorText } from "../../ui/notice.tsx";
import { clientOf } from "../../ui/wiring.ts";

function enter(code: string, token: string): void {
  keepSeat({ code, token });
  goTo(code);
}

interface QuickProps {
  game: GameInfo;
  name: string;
  onClose: () => void;
}

export function QuickDialog({ game, name, onClose }: QuickProps): JSX.Element {
  const [{ report, problem }, setState] = useState<Search<QueueReport>>({});
  const [since, setSince] = useState(Date.now);
  const searching = useRef(new AbortController());
  const task = useTask();
  const wish = { game: game.id, name };
  useTicks(1000);
  useEffect(() => {
    const stop = (searching.current = new AbortController());
    setState({});
    void findMatch(api, wish, stop.signal, setState).then((seat) => seat && enter(seat.code, seat.token));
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
