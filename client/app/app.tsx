import type { JSX } from "preact";
import { normalCode } from "../../shared/core/invite-code.ts";
import { useLoaded } from "../ui/hooks.ts";
import { pagePath } from "../ui/host.ts";
import { Lobby } from "../ui/lobby/lobby.tsx";
import { Notices } from "../ui/notice.tsx";
import { Entrance } from "../ui/room/entrance.tsx";
import { wiring } from "../ui/wiring.ts";

export function App(): JSX.Element {
  return (
    <>
      {pageAt(pagePath.value)}
      <Notices />
    </>
  );
}

function pageAt(path: string): JSX.Element {
  const [, kind, id] = /^([mr])\/([^/]+)$/.exec(path) ?? [];
  if (id !== undefined) {
    const code = normalCode(decodeURIComponent(id));
    return kind === "m" ? <Entrance key={code} code={code} /> : <LazyReplay id={code} />;
  }
  const pages = new Map(wiring.features.flatMap((feature) => Object.entries(feature.pages ?? {})));
  const Page = pages.get(path.toLowerCase()) ?? Lobby;
  return <Page />;
}

function LazyReplay({ id }: { id: string }): JSX.Element {
  const { value, problem } = useLoaded(() => import("./replay/replay-page.tsx"), null);
  return value ? (
    <value.ReplayPage id={id} />
  ) : (
    <p class="empty">{problem?.message ?? "Loading the replay…"}</p>
  );
}
