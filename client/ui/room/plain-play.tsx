// The page of a game that has none of its own yet: its view as JSON, and a field for actions.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useTask } from "../hooks.ts";
import { ErrorText } from "../notice.tsx";
import { Rematch } from "./rematch.tsx";
import type { RoomProps } from "./room-props.ts";

export function Play(room: RoomProps): JSX.Element {
  const { session, facts } = room;
  const [typed, setTyped] = useState('{"type": ""}');
  const task = useTask();
  async function act(): Promise<void> {
    const answer = await session.act(JSON.parse(typed));
    if (typeof answer !== "number") throw new Error(answer.message);
  }
  const submit = (event: Event): void => {
    event.preventDefault();
    task.run(act);
  };
  return (
    <section class="plain-play stack">
      <pre class="grow" tabIndex={0} aria-label="The view">
        {JSON.stringify(session.watch(), null, 2)}
      </pre>
      {facts.phase === "finished" && <Rematch {...room} />}
      {facts.phase === "playing" && session.seat !== null && (
        <form class="row bottom" onSubmit={submit}>
          <label class="field grow">
            <span>An action, as JSON</span>
            <input
              type="text"
              spellcheck={false}
              value={typed}
              onInput={(event) => setTyped(event.currentTarget.value)}
            />
          </label>
          <button type="submit" class="primary">
            Play
          </button>
        </form>
      )}
      <ErrorText text={task.error} />
    </section>
  );
}
