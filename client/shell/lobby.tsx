import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { codeFromInput } from "../../shared/core/invite-code.ts";
import type { GameInfo } from "../../shared/core/protocol.ts";
import { useLoaded, useTask } from "./hooks.ts";
import { api, gameInfos, goTo, takeSeat } from "./host.ts";
import { Icon } from "./icon.tsx";
import { checkedName, NameField } from "./name-field.tsx";
import { ErrorText } from "./notice.tsx";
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
      </header>
      <div class="lobby-start">
        <NameField />
        <JoinByCode />
      </div>
      <section class="games" aria-label="Games">
        {games.value?.map((game) => (
          <GameCard key={game.id} game={game} />
        ))}
        <ErrorText text={games.problem && `${games.problem.message} Trying again…`} />
      </section>
      <div class="lobby-lists">
        <OwnRooms titleOf={titleOf} />
        <PublicRooms titleOf={titleOf} />
      </div>
    </main>
  );
}

function GameCard({ game }: { game: GameInfo }): JSX.Element {
  const task = useTask();
  const create = (): void => {
    const name = checkedName();
    if (name === null) return;
    task.run(async () => {
      const { code } = await api.post<{ code: string }>("matches", { game: game.id });
      await takeSeat(code, name);
      goTo(code);
    });
  };
  return (
    <article class="game-card">
      <div
        class="cover"
        style={{ backgroundImage: `url("${api.base}content/Sprites/${game.id}-cover.png")` }}
      />
      <div class="stack">
        <h2>{game.title}</h2>
        <p class="soft grow">{game.blurb}</p>
        <button
          type="button"
          class="primary"
          aria-label={`Make a room for ${game.title}`}
          aria-busy={task.isBusy}
          onClick={create}
        >
          <Icon name="play" /> Make a room
        </button>
        <ErrorText text={task.error} />
      </div>
    </article>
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
