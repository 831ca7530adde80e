// The way into a room: with a kept seat straight in, otherwise past a name.
import { Fragment, type JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { GameInfo, MatchReport } from "../../../shared/core/protocol.ts";
import type { RefusalJson } from "../../../shared/core/refusal.ts";
import { problemOf } from "../../net/api.ts";
import { Cover } from "../lobby/game-cards.tsx";
import { forgetSeat, guestName, keepSeat, tokenFor } from "../guest.ts";
import { useLoaded, useTask } from "../hooks.ts";
import { api, follow, gameInfos, pageUrl, startWatching, takeSeat } from "../host.ts";
import { checkedName, NameField } from "../name-field.tsx";
import { ErrorText } from "../notice.tsx";
import { askFeatures, wiring } from "../wiring.ts";
import { EntranceCard } from "./entrance-card.tsx";
import { OldSeatField } from "./old-seat-field.tsx";
import { offeredToken, ownScreenToken } from "./seat-link.ts";

const RETRY_MS = 2000;
const SEAT_IS_GONE = ["kicked", "banned", "seat-gone", "bad-token", "not-found"];
const HOPELESS = ["banned", "not-found"];

type RoomInfo = [MatchReport, GameInfo[]];

interface VisitProps {
  code: string;
  /** From before the visitor joined. It serves until the host has answered again, which spares them a round trip. */
  known: RoomInfo | undefined;
  restart: (known?: RoomInfo) => void;
}

export function Entrance({ code }: { code: string }): JSX.Element {
  const [visit, setVisit] = useState<{ count: number; known?: RoomInfo }>({ count: 0 });
  const restart = (known?: RoomInfo): void => setVisit(({ count }) => ({ count: count + 1, known }));
  useEffect(() => {
    const again = (): void => restart();
    addEventListener("hashchange", again);
    return () => removeEventListener("hashchange", again);
  }, []);
  let page = <Visit code={code} known={visit.known} restart={restart} />;
  for (const { Gate } of wiring.features) {
    if (Gate) page = <Gate code={code}>{page}</Gate>;
  }
  return <Fragment key={visit.count}>{page}</Fragment>;
}

function Visit({ code, known, restart }: VisitProps): JSX.Element {
  const [offered] = useState(() => offeredToken(code));
  const [token] = useState(() => offered ?? ownScreenToken(code) ?? tokenFor(code));
  const [wantsSeat, setWantsSeat] = useState(false);
  const [isInCrowd, setInCrowd] = useState(false);
  const [stopped, setStopped] = useState<RefusalJson>();
  const {
    value = known,
    problem,
    reload,
  } = useLoaded(() => Promise.all([lookIn(code, token), gameInfos()]), code);
  const pages = useLoaded(() => import("./room-page.tsx"), value);

  const why = stopped ?? problem ?? pages.problem;
  useEffect(() => {
    if (why && SEAT_IS_GONE.includes(why.code)) forgetSeat(token);
    const timer =
      why?.code === "offline" || why?.retryAfter !== undefined ? setTimeout(reload, RETRY_MS) : undefined;
    return () => clearTimeout(timer);
  }, [why]);

  if (why) {
    const page = askFeatures((feature) => feature.refusalPage?.({ code, token, why }));
    return page ?? <Refused why={why} retry={() => restart()} />;
  }
  const opening = <EntranceCard title="Opening the room…" />;
  if (!value) return opening;
  const [report, games] = value;
  const game = games.find(({ id }) => id === report.game) as GameInfo;

  if (offered !== undefined) {
    const accept = (): void => {
      keepSeat({ code, token: offered });
      restart();
    };
    return (
      <EntranceCard title={report.seat === null ? "Go on watching?" : "Is this your seat?"}>
        <button type="button" class="primary" onClick={accept}>
          {report.seat === null
            ? "Watch"
            : `Play as ${report.seats.find(({ seat }) => seat === report.seat)?.name}`}
        </button>
      </EntranceCard>
    );
  }
  const joinCrowd = (): void => {
    setInCrowd(true);
    setWantsSeat(false);
  };
  if ((token === undefined && !isInCrowd) || wantsSeat)
    return (
      <Join
        code={code}
        token={token}
        game={game}
        report={report}
        enter={() => restart(value)}
        joinCrowd={joinCrowd}
      />
    );
  const wantSeat = (): void => {
    setWantsSeat(true);
    reload();
  };
  const onStopped = (because: RefusalJson): void =>
    because.code === "other-game" ? restart() : setStopped(because);
  if (!pages.value) return opening;
  const Page = report.screen ? pages.value.ScreenPage : pages.value.RoomPage;
  return (
    <Page code={code} token={token} game={game} games={games} onStopped={onStopped} onWantsSeat={wantSeat} />
  );
}

/** As soon as the room's game is known, its code starts to load. The room's page says so if that fails. */
async function lookIn(code: string, token: string | undefined): Promise<MatchReport> {
  const report = await api.get<MatchReport>(`matches/${encodeURIComponent(code)}`, token);
  const client = wiring.games[report.game];
  void Promise.allSettled([client?.view(), client?.ui()]);
  return report;
}

function Refused({ why, retry }: { why: RefusalJson; retry: () => void }): JSX.Element {
  const isReplaced = why.code === "replaced";
  return (
    <EntranceCard title={isReplaced ? "You are playing elsewhere" : "Cannot enter the room"}>
      <p role="alert">
        {why.message}
        {why.code === "not-found" && " Check it for a slip, or ask for the link again."}
        {why.code === "locked" && " Ask them to unlock it."}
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
    </EntranceCard>
  );
}

interface JoinProps {
  code: string;
  /** That of somebody who is watching already. */
  token: string | undefined;
  game: GameInfo;
  report: MatchReport;
  enter: () => void;
  /** Watches without a name, in a room that has no more places with one. */
  joinCrowd: () => void;
}

function Join({ code, token, game, report, enter, joinCrowd }: JoinProps): JSX.Element {
  const task = useTask();
  const hasSeat = report.ownSeat !== undefined;
  const names = report.seats.filter((seat) => !seat.gone).map((seat) => seat.name);
  const oldSeats = (report.from?.seats ?? []).filter(
    (old) => !report.seats.some(({ seat, bot }) => seat === old.seat && bot === ""),
  );
  const firstEmpty = oldSeats.find((old) => !report.seats.some(({ seat }) => seat === old.seat));
  const [wish, setWish] = useState<number>();
  const join = (event: Event): void => {
    event.preventDefault();
    const name = checkedName();
    // Another tab may have come in meanwhile.
    if (tokenFor(code) !== token) enter();
    else if (name !== null) task.run(() => takeSeat(code, name, wish).then(enter));
  };
  const watch =
    (waits: boolean) =>
    (event: Event): void => {
      event.preventDefault();
      const name = guestName.value.trim() === "" && !waits ? undefined : checkedName();
      const orInCrowd = (error: unknown): void => {
        if (waits || problemOf(error).code !== "crowded") throw error;
        joinCrowd();
      };
      if (tokenFor(code) !== undefined && !waits) enter();
      else if (name !== null) task.run(() => startWatching(code, name, waits).then(enter, orInCrowd));
    };
  return (
    <EntranceCard title={`Join ${game.title}`}>
      <Cover game={game.id} />
      <p>{game.blurb}</p>
      <p>
        {names.length > 0 ? <bdi>With {names.join(", ")}</bdi> : "You are the first here."}
        <small class="soft">{report.summary}</small>
      </p>
      {report.vacancy || hasSeat ? (
        <form class="stack" onSubmit={join}>
          <NameField />
          {!hasSeat && <OldSeatField seats={oldSeats} value={wish ?? firstEmpty?.seat} onChange={setWish} />}
          <button type="submit" class="primary" aria-busy={task.isBusy}>
            {hasSeat ? "Go on in your seat" : "Join the game"}
          </button>
        </form>
      ) : (
        <form class="stack" onSubmit={watch(true)}>
          <p class="empty">
            {report.phase === "lobby" ? "Every seat is taken." : "This match has no seat for you."} You can
            watch, and get in line for the next.
          </p>
          <NameField isFirst={false} />
          <button type="submit" class="primary">
            Play next
          </button>
        </form>
      )}
      <ErrorText text={task.error} />
      <button type="button" class="quiet" data-first onClick={watch(false)}>
        Just watch
      </button>
    </EntranceCard>
  );
}
