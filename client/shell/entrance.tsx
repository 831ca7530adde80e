// The way into a room: with a kept seat straight in, otherwise past a name.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { GameInfo, MatchReport } from "../../shared/core/protocol.ts";
import type { Problem } from "../../shared/core/refusal.ts";
import { Cover } from "./game-cards.tsx";
import { forgetSeat, keepSeat, tokenFor } from "./guest.ts";
import { useLoaded, useTask } from "./hooks.ts";
import { api, follow, gameInfos, pageUrl, takeSeat } from "./host.ts";
import { checkedName, NameField } from "./name-field.tsx";
import { ErrorText } from "./notice.tsx";

const RETRY_MS = 2000;
const SEAT_IS_GONE = ["kicked", "banned", "seat-gone", "bad-token", "not-found"];
const HOPELESS = ["banned", "not-found"];

/** A seat that the leader has handed back arrives in the fragment, which no server or log sees. */
function offeredToken(): string | undefined {
  const token = /^#seat=([\w-]+)$/.exec(location.hash)?.[1];
  if (token !== undefined) history.replaceState(null, "", location.pathname);
  return token;
}

export function Entrance({ code }: { code: string }): JSX.Element {
  const [visit, setVisit] = useState(0);
  useEffect(() => {
    const again = (): void => setVisit((count) => count + 1);
    addEventListener("hashchange", again);
    return () => removeEventListener("hashchange", again);
  }, []);
  return <Visit key={visit} code={code} restart={() => setVisit(visit + 1)} />;
}

function Visit({ code, restart }: { code: string; restart: () => void }): JSX.Element {
  const [offered] = useState(offeredToken);
  const [token] = useState(() => offered ?? tokenFor(code));
  const [isWatching, setIsWatching] = useState(false);
  const [stopped, setStopped] = useState<Problem>();
  const { value, problem, reload } = useLoaded(
    () =>
      Promise.all([
        api.get<MatchReport>(`matches/${encodeURIComponent(code)}`, token),
        gameInfos(),
        import("./room-page.tsx"),
      ]),
    code,
  );

  const why = stopped ?? problem;
  useEffect(() => {
    if (why && SEAT_IS_GONE.includes(why.code)) forgetSeat(token);
    const timer =
      why?.code === "offline" || why?.retryAfter !== undefined ? setTimeout(reload, RETRY_MS) : undefined;
    return () => clearTimeout(timer);
  }, [why]);

  if (why) return <Refused why={why} retry={restart} />;
  if (!value) return <Card title="Opening the room…" />;
  const [report, games, { RoomPage }] = value;
  const game = games.find(({ id }) => id === report.game) as GameInfo;

  if (offered !== undefined) {
    const accept = (): void => {
      keepSeat({ code, token: offered });
      restart();
    };
    return (
      <Card title="Is this your seat?">
        <button type="button" class="primary" onClick={accept}>
          Play as {report.seats.find(({ seat }) => seat === report.seat)?.name}
        </button>
      </Card>
    );
  }
  if (token === undefined && !isWatching) {
    return (
      <Join code={code} game={game} report={report} joined={restart} watch={() => setIsWatching(true)} />
    );
  }
  return <RoomPage code={code} token={token} game={game} onStopped={setStopped} onWantsSeat={restart} />;
}

function Card({ title, children }: { title: string; children?: ComponentChildren }): JSX.Element {
  return (
    <main class="entrance">
      <a class="logo" href={pageUrl(null)} onClick={follow(null)}>
        Parea
      </a>
      <div class="card stack">
        <h1>{title}</h1>
        {children}
      </div>
    </main>
  );
}

function Refused({ why, retry }: { why: Problem; retry: () => void }): JSX.Element {
  const isReplaced = why.code === "replaced";
  return (
    <Card title={isReplaced ? "You are playing elsewhere" : "Cannot enter the room"}>
      <p role="alert">
        {why.message}
        {why.code === "not-found" && " Check it for a slip, or ask for the link again."}
        {why.code === "offline" && " Trying again…"}
      </p>
      {!HOPELESS.includes(why.code) && (
        <button type="button" class="primary" onClick={retry}>
          {isReplaced ? "Play here instead" : "Try again"}
        </button>
      )}
      <a class="button" href={pageUrl(null)} onClick={follow(null)}>
        Back to the lobby
      </a>
    </Card>
  );
}

interface JoinProps {
  code: string;
  game: GameInfo;
  report: MatchReport;
  joined: () => void;
  watch: () => void;
}

function Join({ code, game, report, joined, watch }: JoinProps): JSX.Element {
  const task = useTask();
  const names = report.seats.filter((seat) => !seat.gone).map((seat) => seat.name);
  const join = (event: Event): void => {
    event.preventDefault();
    const name = checkedName();
    if (name !== null) task.run(() => takeSeat(code, name).then(joined));
  };
  return (
    <Card title={`Join ${game.title}`}>
      <Cover game={game.id} />
      <p>
        {names.length > 0 ? <bdi>With {names.join(", ")}</bdi> : "You are the first here."}
        <small class="soft">{report.summary}</small>
      </p>
      {report.vacancy ? (
        <form class="stack" onSubmit={join}>
          <NameField />
          <button type="submit" class="primary" aria-busy={task.isBusy}>
            Join the game
          </button>
          <ErrorText text={task.error} />
        </form>
      ) : (
        <p class="empty">No seat is free in this match, but you can watch.</p>
      )}
      <button type="button" class="quiet" onClick={watch}>
        Just watch
      </button>
    </Card>
  );
}
