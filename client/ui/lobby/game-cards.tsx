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
import { broughtSettings } from "../guest.ts";
import { useDroppedFiles, useTask } from "../hooks.ts";
import { makeRoom } from "../host.ts";
import { Icon } from "../icon.tsx";
import { checkedName } from "../name-field.tsx";
import { ErrorText, notify } from "../notice.tsx";
import { inPlayersWords } from "../setting-words.ts";
import { SITE_TITLE } from "../site.ts";

/** A room to be made: with these settings, or with those of these files. */
interface Wish {
  game: GameInfo;
  config?: object;
  files?: File[];
}

type Start = (wish: Wish) => void;

async function grant({ game, config, files }: Wish, name: string): Promise<void> {
  const brought = files && (await settingsFromFiles(game.id, files));
  const code = await makeRoom(name, game.id, brought ?? config).catch((error: Error) => {
    throw new Error(inPlayersWords(error.message, game));
  });
  if (brought) broughtSettings.set({ [code]: brought });
}

export function GameCards({ games }: { games: GameInfo[] }): JSX.Element {
  const task = useTask();
  const [challenge, setChallenge] = useState(challengeInAddress);
  /** Files that came before the name did. */
  const [waiting, setWaiting] = useState<Wish>();
  const start: Start = (wish) => {
    const name = checkedName();
    setWaiting(name === null && wish.files ? wish : undefined);
    if (name !== null) task.run(() => grant(wish, name));
  };

  useDroppedFiles((files) => {
    const id = gameForFiles(
      games.map((game) => game.id),
      files,
    );
    const game = games.find((each) => each.id === id);
    if (game) start({ game, files });
    else notify("No game here takes such files.");
  });
  useEffect(() => {
    const left = new AbortController();
    addEventListener("hashchange", () => setChallenge(challengeInAddress()), left);
    return () => left.abort();
  }, []);

  const challenged = typeof challenge === "object" && games.find(({ id }) => id === challenge?.game);
  return (
    <section class="stack" aria-label="Games" aria-busy={task.isBusy}>
      {challenge && challenged && (
        <div class="card row wrap challenge">
          <p class="grow">A friend challenges you to their game of {challenged.title}.</p>
          <button
            type="button"
            class="primary"
            onClick={() => start({ game: challenged, config: challenge.config })}
          >
            Take the challenge
          </button>
        </div>
      )}
      {waiting && (
        <div class="card row wrap challenge">
          <p class="grow">
            Type your name, then open <bdi>{waiting.files?.map(({ name }) => name).join(", ")}</bdi>.
          </p>
          <button type="button" class="primary" onClick={() => start(waiting)}>
            Open in {waiting.game.title}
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
          <GameCard key={game.id} game={game} start={start} isAlone={games.length === 1} />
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

/** A game that is alone has the front page's header for its own. */
function GameCard({ game, start, isAlone }: { game: GameInfo; start: Start; isAlone: boolean }): JSX.Element {
  const { id, title, blurb } = game;
  const { presets = [], files: reader } = clientOf(id).lobby ?? {};
  return (
    <article class="game-card">
      <Cover game={id} />
      <div class="stack">
        <h2 class={isAlone && title === SITE_TITLE ? "unseen" : undefined}>{title}</h2>
        {!isAlone && <p class="soft grow">{blurb}</p>}
        <div class="row wrap">
          <button
            type="button"
            class="primary grow"
            aria-label={`Make a room for ${title}`}
            onClick={() => start({ game })}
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
              onClick={() => start({ game, config: preset.config() })}
            >
              {preset.label}
            </button>
          ))}
          {reader && (
            <label class="button quiet upload" title="Or drop it on this page">
              {reader.label}…
              <FileInput onFiles={(files) => start({ game, files })} />
            </label>
          )}
        </div>
      </div>
    </article>
  );
}
