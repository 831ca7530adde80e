import "./accounts.css";
import type { JSX } from "preact";
import type { LeaderboardLine, LeaderboardName } from "../../../shared/features/accounts/protocol.ts";
import { useLoaded } from "../../ui/hooks.ts";
import { api, gameInfos } from "../../ui/host.ts";
import { Icon } from "../../ui/icon.tsx";
import { saved } from "../../ui/saved.ts";
import { dayText, valueText } from "./wording.ts";

const REFRESH_MS = 10_000;
const HEADINGS = { time: "Time", points: "Score", wins: "Wins" };

const chosen = saved("leaderboard", "");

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
  return (
    <div class="stack tight leaderboards">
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
      <Lines key={pathOf(shown)} leaderboard={shown} />
      <small class="soft">Verified matches only, with no hints, bots or given seeds.</small>
    </div>
  );
}

function Lines({ leaderboard }: { leaderboard: LeaderboardName }): JSX.Element {
  const { value: lines, problem } = useLoaded(
    () => api.get<LeaderboardLine[]>(`leaderboards/${pathOf(leaderboard)}`),
    leaderboard.feats,
  );
  if (!lines) return <p class="empty">{problem?.message ?? "Looking…"}</p>;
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
        {lines.map(({ rank, names, value, match, at }, i) => (
          <tr key={i}>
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
              ))}
            </th>
            <td class="value code">{leaderboard.measure === "time" ? valueText("time", value) : value}</td>
            <td class="day soft">{dayText(at)}</td>
            <td>
              <a class="button square quiet" href={`${api.base}r/${match}`} target="_blank">
                <Icon name="play" label={`Watch the replay of ${names.join(", ")}`} />
              </a>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
