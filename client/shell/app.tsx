import type { JSX } from "preact";
import { CommonsGate } from "./commons-gate.tsx";
import { Entrance } from "./entrance.tsx";
import { useLoaded } from "./hooks.ts";
import { currentCode, isInCommons, replayId } from "./host.ts";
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
      ) : isInCommons.value ? (
        <CommonsGate />
      ) : code === null ? (
        <Lobby />
      ) : (
        <Entrance key={code} code={code} />
      )}
      <Notices />
    </>
  );
}
