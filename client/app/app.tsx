import type { JSX } from "preact";
import { normalCode } from "../../shared/core/invite-code.ts";
import { useLoaded } from "../ui/hooks.ts";
import { follow, pagePath, pageUrl } from "../ui/host.ts";
import { Lobby } from "../ui/lobby/lobby.tsx";
import { Notices } from "../ui/notice.tsx";
import { EntranceCard } from "../ui/room/entrance-card.tsx";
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
    // Unlike `decodeURIComponent`, this takes a stray % as it is.
    const code = normalCode(new URLSearchParams(`id=${id}`).get("id") ?? id);
    return kind === "m" ? <Entrance key={code} code={code} /> : <LazyReplay id={code} />;
  }
  const pages = new Map(wiring.features.flatMap((feature) => Object.entries(feature.pages ?? {})));
  const Page = path === "" ? Lobby : (pages.get(path.toLowerCase()) ?? NoSuchPage);
  return <Page />;
}

function NoSuchPage(): JSX.Element {
  return (
    <EntranceCard title="No such page">
      <p>There is nothing at this address. Check it for a slip, or ask for the link again.</p>
      <a class="button" href={pageUrl(null)} onClick={follow(null)}>
        Back to the lobby
      </a>
    </EntranceCard>
  );
}

function LazyReplay({ id }: { id: string }): JSX.Element {
  const { value, problem } = useLoaded(() => import("./replay/replay-page.tsx"), null);
  return value ? (
    <value.ReplayPage id={id} />
  ) : (
    <p class="empty">{problem?.message ?? "Loading the replay…"}</p>
  );
}
