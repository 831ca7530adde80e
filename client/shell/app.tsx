import type { JSX } from "preact";
import { Entrance } from "./entrance.tsx";
import { useLoaded } from "./hooks.ts";
import { currentCode, replayId } from "./host.ts";
import { Lobby } from "./lobby.tsx";
import { Notices } from "./notice.tsx";

function LazyReplay({ id }: { id: string }): JSX.Element {
  const { value, problem } = useLoaded(() => import("../replay/replay-page.tsx"), null);
  return value ? (
    <value.ReplayPage id={id} />
  ) : (
    <p class="empty">{problem?.message ?? "Loading the replay…"}</p>
  );
}

export function App(): JSX.Element {
  const code = currentCode.value;
  return (
    <>
      {replayId !== null ? (
        <LazyReplay id={replayId} />
      ) : code === null ? (
        <Lobby />
      ) : (
        <Entrance key={code} code={code} />
      )}
      <Notices />
    </>
  );
}
