import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { counted } from "../../../shared/core/text.ts";
import type { PastMatch, Profile } from "../../../shared/features/accounts/protocol.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { guestName, seatTokens } from "../../ui/guest.ts";
import { useLoaded, useTask } from "../../ui/hooks.ts";
import { api, gameInfos } from "../../ui/host.ts";
import { Icon } from "../../ui/icon.tsx";
import { ErrorText } from "../../ui/notice.tsx";
import { account, asAccount, isSignedIn } from "./account.ts";
import { RatingChange } from "./rating-change.tsx";
import { RatingPlot } from "./rating-plot.tsx";
import { Rank } from "./standing.tsx";
import { dayText, standingText, valueText } from "./wording.ts";

const REFRESH_MS = 3000;

function fetchPage(before: string | null): Promise<Profile> {
  const tokens = seatTokens().map(({ token }) => token);
  return isSignedIn() ? asAccount("profile", { tokens, before }) : api.post("profile", { tokens, before });
}

export function ProfileDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const games = useLoaded(gameInfos, null).value;
  const titleOf = (id: string): string => games?.find((game) => game.id === id)?.title ?? id;
  // The first page follows verification, until older ones are added to it.
  const [longer, setLonger] = useState<Profile>();
  const first = useLoaded(async () => longer ?? fetchPage(null), longer, REFRESH_MS);
  const profile = longer ?? first.value;
  const task = useTask();
  const showMore = async ({ matches, next }: Profile): Promise<void> => {
    const older = await fetchPage(next);
    setLonger({ ...older, matches: [...matches, ...older.matches] });
  };

  return (
    <Dialog title="Profile" onClose={onClose}>
      <p class="profile-head">
        <bdi class="strong">{account.value.name || guestName.value || "Guest"}</bdi>
        <small class="soft">
          {profile?.played
            .map(({ game, matches }) => `${titleOf(game)}: ${counted(matches, "match", "matches")}`)
            .join(" · ")}
        </small>
        {!isSignedIn() && <small class="soft">Only this browser knows these. Sign in to keep them.</small>}
      </p>
      {profile?.ratings.map((rating) => (
        <RatingPlot key={rating.game} title={titleOf(rating.game)} {...rating} />
      ))}
      {!profile && !first.problem && <p class="empty">Looking…</p>}
      {profile?.matches.length === 0 && (
        <p class="empty">Finish a match, and it shows here with its replay.</p>
      )}
      <ul class="stack tight past" aria-label="Past matches">
        {profile?.matches.map((past) => (
          <Past key={past.match} past={past} title={titleOf(past.game)} all={profile.matches} />
        ))}
      </ul>
      <ErrorText text={task.error || first.problem?.message} />
      {profile?.next && (
        <button type="button" aria-busy={task.isBusy} onClick={() => task.run(() => showMore(profile))}>
          Show older
        </button>
      )}
    </Dialog>
  );
}

/** A contest's own result says how it went for somebody, so there the asker's place is told. */
function resultText({ result, players, isContest }: PastMatch): string {
  const own = players.find(({ isYou }) => isYou);
  if (!isContest || !own || result === "abandoned") return result.charAt(0).toUpperCase() + result.slice(1);
  return `#${players.filter(({ score }) => score > own.score).length + 1} of ${players.length}`;
}

function Past({ past, title, all }: { past: PastMatch; title: string; all: PastMatch[] }): JSX.Element {
  const isLatestOn = (leaderboard: string): boolean =>
    past ===
    all.find(({ game, feats }) => game === past.game && feats.some(({ board }) => board === leaderboard));
  const others = past.players.filter(({ isYou }) => !isYou).map(({ name }) => name);
  return (
    <li>
      <a class="room-link" href={`${api.base}r/${past.match}`} target="_blank">
        <span class="grow">
          <span class="row wrap">
            <strong>{title}</strong>
            <span class="badge">{resultText(past)}</span>
          </span>
          <small>{past.summary}</small>
          <small>
            {dayText(past.at)} · {others.length > 0 ? <bdi>With {others.join(", ")}</bdi> : "On your own"}
          </small>
          {past.rated && (
            <small>
              <RatingChange {...past.rated} />
            </small>
          )}
          {past.feats.map(({ board: leaderboard, measure, value }) => (
            <small key={leaderboard} class="feat">
              Ranked: {valueText(measure, value)}
              {isLatestOn(leaderboard) && <Rank match={past.match} board={leaderboard} value={value} />}
            </small>
          ))}
          {past.feats.length === 0 && !past.rated && <small>{standingText(past.standing)}</small>}
        </span>
        <Icon name="play" label="Watch the replay" />
      </a>
    </li>
  );
}
