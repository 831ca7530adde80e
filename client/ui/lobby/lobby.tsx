import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { codeFromInput, displayCode } from "../../../shared/core/invite-code.ts";
import { Slot } from "../slot.tsx";
import { GameCards } from "./game-cards.tsx";
import { lastScreen } from "../guest.ts";
import { useLoaded, useTask } from "../hooks.ts";
import { gameInfos, goTo, makeScreenRoom, pageUrl } from "../host.ts";
import { Icon } from "../icon.tsx";
import { Logo } from "../logo.tsx";
import { NameField } from "../name-field.tsx";
import { ErrorText } from "../notice.tsx";
import { showTitle } from "../site.ts";
import { OwnRooms, PublicRooms } from "./room-lists.tsx";

export function Lobby(): JSX.Element {
  const games = useLoaded(gameInfos, null, 5000);
  const titleOf = (id: string | undefined): string =>
    games.value?.find((game) => game.id === id)?.title ?? "Room";
  useEffect(() => showTitle(), []);
  const [only] = games.value?.length === 1 ? games.value : [];
  return (
    <main class={only ? "lobby one-game" : "lobby"}>
      <header>
        <h1 class="logo">
          <Logo />
        </h1>
        <p class="soft">{games.value && (only?.blurb || "Make a room, share the code, play together.")}</p>
        <Slot name="LobbyHeader" />
      </header>
      <div class="lobby-start">
        <NameField />
        <JoinByCode />
      </div>
      <OwnRooms titleOf={titleOf} />
      {games.value && <GameCards games={games.value} />}
      {games.value?.[0] && <BigScreen game={games.value[0].id} />}
      <ErrorText text={games.problem && `${games.problem.message} Trying again…`} />
      <Slot name="LobbyCard" />
      <PublicRooms titleOf={titleOf} />
      <Slot name="LobbyFooter" />
    </main>
  );
}

function BigScreen({ game }: { game: string }): JSX.Element {
  const task = useTask();
  const last = lastScreen();
  return (
    <section class="card row wrap" aria-label="Game night">
      <p class="grow">All in one place? Let this device be the screen, and play on your phones.</p>
      <button type="button" aria-busy={task.isBusy} onClick={() => task.run(() => makeScreenRoom(game))}>
        <Icon name="screen" /> Play on a big screen
      </button>
      {last && (
        <a class="button" href={`${pageUrl(last)}#screen`}>
          Show room {displayCode(last)} again
        </a>
      )}
      <ErrorText text={task.error} />
    </section>
  );
}

function JoinByCode(): JSX.Element {
  const [typed, setTyped] = useState("");
  const join = (event: Event): void => {
    event.preventDefault();
    const code = codeFromInput(typed);
    if (code !== "") goTo(code);
  };
  return (
    <form class="row bottom" onSubmit={join}>
      <label class="field grow">
        <span>Have a code?</span>
        <input
          type="text"
          class="code-input"
          required
          placeholder="XXXX-XXXX"
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </label>
      <button type="submit">Join</button>
    </form>
  );
}
