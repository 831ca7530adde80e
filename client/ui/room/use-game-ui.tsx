import type { ComponentType, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { GameUi } from "../game-client.ts";
import { useLoaded } from "../hooks.ts";
import { clientOf } from "../wiring.ts";
import type { RoomProps } from "./room-props.ts";

interface Loading {
  /** The match that the session's view shows. It is empty until the first snapshot. */
  match: string;
  hasFailed: boolean;
}

/** The scene's code, Phaser with it, loads while the players are still gathering. */
export function useGameUi({ session, facts }: RoomProps): Loading & { ui: GameUi | undefined } {
  const { value: ui, problem } = useLoaded(() => clientOf(facts.game).ui(), facts.game);
  const [match, setMatch] = useState(session.match);
  useEffect(() => {
    setMatch(session.match);
    return session.listen({ snapshot: () => setMatch(session.match) });
  }, []);
  return { ui, match, hasFailed: problem !== undefined };
}

/** One of a game's components, once it and its match's view have come. */
export function GamePart({
  Part,
  match,
  hasFailed,
  ...room
}: RoomProps & Loading & { Part: ComponentType<RoomProps> | undefined }): JSX.Element {
  if (Part && match === room.facts.match) return <Part key={match} {...room} />;
  if (!hasFailed) return <p class="empty middle">Setting the table…</p>;
  return (
    <p class="stack middle" role="alert">
      The game could not be loaded.
      <button type="button" onClick={() => location.reload()}>
        Reload the page
      </button>
    </p>
  );
}
