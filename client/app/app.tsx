import type { JSX } from "preact";
import { CommonsGate } from "../features/commons/commons-gate.tsx";
import { Entrance } from "../ui/room/entrance.tsx";
import { useLoaded } from "../ui/hooks.ts";
import { currentCode, isInCommons, replayId } from "../ui/host.ts";
import { Lobby } from "../ui/lobby/lobby.tsx";
import { Notices } from "../ui/notice.tsx";

function LazyReplay({ id }: { id: string }): JSX.Element {
  const { value, problem } = useLoaded(() => import("./replay/replay-page.tsx"), null);
  return value ? (
    <value.ReplayPage id={id} />
  ) : (
    <p class="empty">{problem?.message ?? "Loading the replay…"}</p>
  );
}

function LazyStudio(): JSX.Element {
  const { value, problem } = useLoaded(() => import("../features/studio/studio-page.tsx"), null);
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
