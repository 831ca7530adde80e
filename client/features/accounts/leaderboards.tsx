import "./accounts.css";
import { Fragment, type JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Measure } from "../../../shared/core/game.ts";
import type { LeaderboardLine, LeaderboardName } from "../../../shared/features/accounts/protocol.ts";
import { useLoaded } from "../../ui/hooks.ts";
import { api, gameInfos } from "../../ui/host.ts";
import { Icon } from "../../ui/icon.tsx";
import { saved } from "../../ui/saved.ts";
import { account } from "./account.ts";
import { dayText, valueText } from "./wording.ts";

const REFRESH_MS = 10_000;
const HEADINGS = { time: "Time", points: "Score", wins: "Wins" };
const PERIODS = { all: "All time", week: "This week" };

const chosen = saved("leaderboard", "");
const isWeekly = saved("leaderboard-weekly", false);

function pathOf({ game, board: name }: LeaderboardName): string {
  return `${encodeURIComponent(game)}/${encodeURIComponent(name)}`;
}

/** This host's leaderboards, with a choice among them. It has no heading, and fetches what it needs. */
export function Leaderboards(): JSX.Element {
  const { value, problem } = useLoaded(
    () => Promise.all([api.get<LeaderboardName[]>("leaderboards"), gameInfos()]),
    null,
    REFRESH_MS,
  );
  const box = useRef<HTMLDivElement>(null);
  if (!value) return <p class="empty">{problem?.message ?? "Looking…"}</p>;
  const [leaderboards, games] = value;
  const shown =
    leaderboards.find((leaderboard) => pathOf(leaderboard) === chosen.value) ??
    leaderboards.toSorted((a, b) => b.feats - a.feats)[0];
  if (!shown) {
    return (
      <p class="empty">
        Nobody is here yet. Win a match at a standard setting, with no hints or bots, and be the first.
      </p>
    );
  }
  const period = isWeekly.value ? "week" : "all";
  const choosePeriod = (id: string): void => {
    // With fewer lines the page would shrink, and take the buttons from under the finger.
    if (box.current) box.current.style.minHeight = `${box.current.offsetHeight}px`;
    isWeekly.set(id === "week");
  };
  return (
    <div ref={box} class="stack tight leaderboards">
      <label class="field">
        <span>
          {games.find(({ id }) => id === shown.game)?.title}
          <span class="unseen"> leaderboard</span>
        </span>
        <select value={pathOf(shown)} onChange={(event) => chosen.set(event.currentTarget.value)}>
          {games
            .filter(({ id }) => leaderboards.some(({ game }) => game === id))
            .map(({ id, title }) => (
              <optgroup key={id} label={title}>
                {leaderboards
                  .filter(({ game }) => game === id)
                  .map((leaderboard) => (
                    <option key={leaderboard.board} value={pathOf(leaderboard)}>
                      {leaderboard.board}
                    </option>
                  ))}
              </optgroup>
            ))}
        </select>
      </label>
      <div class="row" role="group" aria-label="Period">
        {Object.entries(PERIODS).map(([id, label]) => (
          <button
            key={id}
            type="button"
            class="grow"
            aria-pressed={id === period}
            onClick={() => choosePeriod(id)}
          >
            {label}
          </button>
        ))}
      </div>
      <Lines key={`${pathOf(shown)}/${period}`} leaderboard={shown} period={period} />
      <small class="soft">Verified matches only, with no hints, bots or given seeds.</small>
    </div>
  );
}

function Lines({ leaderboard, period }: { leaderboard: LeaderboardName; period: string }): JSX.Element {
  const { value: lines, problem } = useLoaded(
    () => api.get<LeaderboardLine[]>(`leaderboards/${pathOf(leaderboard)}/${period}`),
    `${leaderboard.feats} ${account.value.token}`,
  );
  if (!lines) return <p class="empty">{problem?.message ?? "Looking…"}</p>;
  if (lines.length === 0) return <p class="empty">Nobody is here yet this week. Be the first.</p>;
  return (
    <table aria-label={leaderboard.board}>
      <thead>
        <tr>
          <th>Rank</th>
          <th class="who">Who</th>
          <th class="value">{HEADINGS[leaderboard.measure]}</th>
          <th class="day">When</th>
          <th>
            <span class="unseen">Replay</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {lines.map((line, i) => (
          <Fragment key={line.place}>
            {line.place > (lines[i - 1]?.place ?? 0) + 1 && (
              <tr class="gap" aria-hidden="true">
                <td colSpan={5}>⋮</td>
              </tr>
            )}
            <Line line={line} measure={leaderboard.measure} />
          </Fragment>
        ))}
      </tbody>
    </table>
  );
}

function Line({ line, measure }: { line: LeaderboardLine; measure: Measure }): JSX.Element {
  const { rank, names, value, match, at, isYou } = line;
  return (
    <tr class={isYou ? "own" : undefined}>
      <td>
        <span class="rank" data-rank={rank}>
          {rank}
        </span>
      </td>
      <th scope="row" class="who">
        {names.map((name, n) => (
          <span key={n}>
            {n > 0 && ", "}
            <bdi>{name}</bdi>
          </span>
        ))}{" "}
        {isYou && <span class="badge">You</span>}
      </th>
      <td class="value code">{measure === "time" ? valueText("time", value) : value}</td>
      <td class="day soft">{dayText(at)}</td>
      <td>
        <a class="button square quiet" href={`${api.base}r/${match}`} target="_blank">
          <Icon name="play" label={`Watch the replay of ${names.join(", ")}`} />
        </a>
      </td>
    </tr>
  );
}
