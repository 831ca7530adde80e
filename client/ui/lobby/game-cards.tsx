// The lobby's ways to a new room: a game as it comes, a preset, a challenge link, or files.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { GameInfo } from "../../../shared/core/protocol.ts";
import { contentUrl } from "../content-url.ts";
import { gameForFiles, settingsFromFiles } from "../game-files.ts";
import { Slot } from "../slot.tsx";
import { clientOf } from "../wiring.ts";
import { challengeInAddress } from "./challenge.ts";
import { FileInput } from "../file-input.tsx";
import { useTask } from "../hooks.ts";
import { makeRoom } from "../host.ts";
import { Icon } from "../icon.tsx";
import { checkedName } from "../name-field.tsx";
import { ErrorText } from "../notice.tsx";

type Start = (game: string, config: () => Promise<object> | object) => void;

export function GameCards({ games }: { games: GameInfo[] }): JSX.Element {
  const task = useTask();
  const [challenge, setChallenge] = useState(challengeInAddress);
  const start: Start = (game, config) => {
    const name = checkedName();
    if (name !== null) task.run(async () => makeRoom(name, game, await config()));
  };

  useEffect(() => {
    const left = new AbortController();
    const ids = games.map(({ id }) => id);
    const drop = (event: DragEvent): void => {
      const files = [...(event.dataTransfer?.files ?? [])];
      const game = gameForFiles(ids, files);
      if (files.length === 0 || !game) return;
      event.preventDefault();
      start(game, () => settingsFromFiles(game, files));
    };
    addEventListener("dragover", (event) => event.preventDefault(), left);
    addEventListener("drop", drop, left);
    addEventListener("hashchange", () => setChallenge(challengeInAddress()), left);
    return () => left.abort();
  }, [games, task.isBusy]);

  const challenged = typeof challenge === "object" && games.find(({ id }) => id === challenge?.game);
  return (
    <section class="stack" aria-label="Games" aria-busy={task.isBusy}>
      {challenge && challenged && (
        <div class="card row wrap challenge">
          <p class="grow">A friend challenges you to their game of {challenged.title}.</p>
          <button type="button" class="primary" onClick={() => start(challenge.game, () => challenge.config)}>
            Take the challenge
          </button>
        </div>
      )}
      <ErrorText
        text={
          task.error || (challenge && !challenged ? "That challenge link is damaged. Ask for it again." : "")
        }
      />
      <div class="games">
        {games.map((game) => (
          <GameCard key={game.id} game={game} start={start} />
        ))}
      </div>
    </section>
  );
}

export function Cover({ game }: { game: string }): JSX.Element {
  return (
    <div class="cover" style={{ backgroundImage: `url("${contentUrl(`Sprites/${game}-cover.png`)}")` }} />
  );
}

function GameCard({ game, start }: { game: GameInfo; start: Start }): JSX.Element {
  const { id, title, blurb } = game;
  const { presets = [], files: reader } = clientOf(id).lobby ?? {};
  return (
    <article class="game-card">
      <Cover game={id} />
      <div class="stack">
        <h2>{title}</h2>
        <p class="soft grow">{blurb}</p>
        <div class="row wrap">
          <button
            type="button"
            class="primary grow"
            aria-label={`Make a room for ${title}`}
            onClick={() => start(id, () => ({}))}
          >
            <Icon name="play" /> Make a room
          </button>
          <Slot name="GameButton" game={game} />
        </div>
        <div class="row links">
          {presets.map((preset) => (
            <button
              key={preset.label}
              type="button"
              class="quiet"
              onClick={() => start(id, () => preset.config())}
            >
              {preset.label}
            </button>
          ))}
          {reader && (
            <label class="button quiet upload" title="Or drop it on this page">
              {reader.label}…
              <FileInput onFiles={(files) => start(id, () => settingsFromFiles(id, files))} />
            </label>
          )}
        </div>
      </div>
    </article>
  );
}
