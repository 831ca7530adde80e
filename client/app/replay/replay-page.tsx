import "./no-eval.ts";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { SCREEN } from "../../../shared/core/game.ts";
import type { RoomFacts } from "../../../shared/core/protocol.ts";
import type { Replay } from "../../../shared/core/replay.ts";
import { clockText } from "../../../shared/core/text.ts";
import { Dialog } from "../../ui/dialog.tsx";
import type { GameUi } from "../../ui/game-client.ts";
import { useLoaded } from "../../ui/hooks.ts";
import { api } from "../../ui/host.ts";
import { Icon, IconButton } from "../../ui/icon.tsx";
import { SharedLink } from "../../ui/link-field.tsx";
import { ErrorText } from "../../ui/notice.tsx";
import { SoundSwitch } from "../../ui/sound-switch.tsx";
import { fetchReplay } from "../../ui/room/fetch-replay.ts";
import { OriginNote } from "../../ui/room/origin-note.tsx";
import { clientOf } from "../../ui/wiring.ts";
import { PlayFromHere } from "./play-from-here.tsx";
import { ReplaySession } from "./replay-session.ts";
import { ReplayStage } from "./replay-stage.tsx";
import { rulesOf } from "./rules-of.ts";
import { showTitle } from "../../ui/site.ts";

const SPEEDS = [0.5, 1, 2, 4, 8];

async function open(
  id: string,
): Promise<{ title: string; replay: Replay; session: ReplaySession; ui: GameUi }> {
  const replay = await fetchReplay(id);
  const game = await rulesOf(replay.game);
  if (!game) throw new Error(`This page does not know the game "${replay.game}".`);
  const session = new ReplaySession(id, game, replay);
  const seq = Number(/^#from=(\d+)$/.exec(location.hash)?.[1]);
  if (seq >= 1 && seq <= replay.entries.length) session.seek(session.reel.positionOf(seq));
  return {
    title: game.title,
    replay,
    session,
    ui: await clientOf(game.id).ui(),
  };
}

export function ReplayPage({ id }: { id: string }): JSX.Element {
  const { value, problem } = useLoaded(() => open(id), id);
  const [isSharing, setIsSharing] = useState(false);
  const facts = value?.session.facts.value;
  useEffect(() => showTitle("Replay"), []);
  return (
    <div class="room replay">
      <header class="room-bar">
        <a class="button square quiet" href={api.base} aria-label="Back to the lobby">
          <Icon name="back" />
        </a>
        <h1 class="grow">
          Replay <small class="wide-only">{[value?.title, facts?.summary].filter(Boolean).join(" · ")}</small>
        </h1>
        <a
          class="button square quiet"
          href={`${api.base}api/matches/${encodeURIComponent(id)}/replay`}
          download
          aria-label="Save the replay"
          title="Save the replay"
        >
          <Icon name="download" />
        </a>
        <IconButton icon="share" label="Share the replay" onClick={() => setIsSharing(true)} />
        <SoundSwitch />
      </header>
      {value?.session.caveat.value && (
        <p class="banner" role="status">
          {value.session.caveat.value}
        </p>
      )}
      <main class="stage">
        {value?.replay.from && <OriginNote from={value.replay.from} />}
        {value && facts && <ReplayStage ui={value.ui} session={value.session} facts={facts} />}
        {!value && !problem && <p class="empty middle">Loading the replay…</p>}
        <ErrorText
          text={problem?.code === "not-found" ? "This host has no such replay." : problem?.message}
        />
      </main>
      {value && facts && <Deck replay={value.replay} session={value.session} facts={facts} />}
      {isSharing && (
        <Dialog title="Share the replay" onClose={() => setIsSharing(false)}>
          <p>The link shows this match, and does not open its room.</p>
          <SharedLink label="Replay link" path={`r/${id}`} />
        </Dialog>
      )}
    </div>
  );
}

interface DeckProps {
  replay: Replay;
  session: ReplaySession;
  facts: RoomFacts;
}

function Deck({ replay, session, facts }: DeckProps): JSX.Element {
  const isPlaying = session.isPlaying.value;
  const position = session.position.value;
  return (
    <section class="deck row wrap" aria-label="Playback">
      <button
        type="button"
        class="square primary"
        aria-label={isPlaying ? "Pause" : "Play"}
        onClick={() => (isPlaying ? session.pause() : session.play())}
      >
        <Icon name={isPlaying ? "pause" : "play"} />
      </button>
      <input
        type="range"
        aria-label={session.isRealtime ? "Time" : "Move"}
        min={1}
        max={session.length}
        value={position}
        onInput={(event) => session.seek(event.currentTarget.valueAsNumber)}
      />
      <small>
        {!session.isRealtime && `${position}/${session.length} · `}
        {clockText(session.now())}
      </small>
      <select
        aria-label="Speed"
        value={session.speed.value}
        onChange={(event) => session.setSpeed(Number(event.currentTarget.value))}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
      {(session.hasPrivateViews || session.hasScreenView) && (
        <select
          aria-label="Whose view"
          value={session.viewer.value ?? ""}
          onChange={(event) =>
            session.seek(
              position,
              event.currentTarget.value === "" ? null : Number(event.currentTarget.value),
            )
          }
        >
          {session.hasWholeView && <option value="">Everything</option>}
          {session.hasScreenView && <option value={SCREEN}>The big screen</option>}
          {facts.seats.map(({ seat, name }) => (
            <option key={seat} value={seat}>
              {name}
            </option>
          ))}
        </select>
      )}
      <PlayFromHere replay={replay} session={session} />
    </section>
  );
}
