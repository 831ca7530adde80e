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

function LazyStudio(): JSX.Element {
  const { value, problem } = useLoaded(() => import("../studio/studio-page.tsx"), null);
  return value ? <value.StudioPage /> : <p class="empty">{problem?.message ?? "Loading the Studio…"}</p>;
}

/** The Studio has its page to itself. */
const isStudio =
  location.pathname.replace(/\/$/, "").toLowerCase() ===
  new URL("studio", document.baseURI).pathname.toLowerCase();

export function App(): JSX.Element {
  const code = currentCode.value;
  return (
    <>
      {isStudio ? (
        <LazyStudio />
      ) : replayId !== null ? (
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
