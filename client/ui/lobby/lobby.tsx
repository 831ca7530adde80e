import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { codeFromInput } from "../../../shared/core/invite-code.ts";
import { AccountBar } from "../../features/accounts/account-bar.tsx";
import { CommonsCard } from "../../features/commons/commons-card.tsx";
import { GameCards } from "./game-cards.tsx";
import { useLoaded } from "../hooks.ts";
import { gameInfos, goTo } from "../host.ts";
import { NameField } from "../name-field.tsx";
import { ErrorText } from "../notice.tsx";
import { OwnRooms, PublicRooms } from "./room-lists.tsx";

export function Lobby(): JSX.Element {
  const games = useLoaded(gameInfos, null, 5000);
  const titleOf = (id: string | undefined): string =>
    games.value?.find((game) => game.id === id)?.title ?? "Room";
  useEffect(() => void (document.title = "Parea"), []);
  return (
    <main class="lobby">
      <header>
        <h1 class="logo">Parea</h1>
        <p class="soft">Make a room, share the code, play together.</p>
        <AccountBar />
      </header>
      <div class="lobby-start">
        <NameField />
        <JoinByCode />
      </div>
      {games.value && <GameCards games={games.value} />}
      <ErrorText text={games.problem && `${games.problem.message} Trying again…`} />
      <CommonsCard />
      <div class="lobby-lists">
        <OwnRooms titleOf={titleOf} />
        <PublicRooms titleOf={titleOf} />
      </div>
      <section class="stack" aria-label="Leaderboards">
        <h2>Leaderboards</h2>
        <LazyLeaderboards />
      </section>
    </main>
  );
}

function LazyLeaderboards(): JSX.Element {
  const { value, problem } = useLoaded(() => import("../../features/accounts/leaderboards.tsx"), null);
  return value ? <value.Leaderboards /> : <p class="empty">{problem?.message ?? "Looking…"}</p>;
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
