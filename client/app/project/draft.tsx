// Only `parea dev` puts this in the page. It follows edits, and shows the past when the workbench steps back.
import { render } from "preact";
import { SCREEN } from "../../../shared/core/game.ts";
import type { Past } from "../../../shared/features/workbench/protocol.ts";
import { notify } from "../../ui/notice.tsx";
import { clientOf, wiring } from "../../ui/wiring.ts";
import { App } from "../app.tsx";
import { ReplaySession } from "../replay/replay-session.ts";
import { ReplayStage } from "../replay/replay-stage.tsx";
import { PROJECT_CLIENTS } from "./clients.ts";

const stage = document.body.appendChild(Object.assign(document.createElement("div"), { inert: true }));
let edition = 0;
let past: Past = null;

async function showPast(): Promise<void> {
  const wanted = past;
  if (!wanted) return render(null, stage);
  const { id, replay, at, viewer } = wanted;
  const { rulesOf } = await import("../replay/rules-of.ts");
  const [game, ui] = await Promise.all([rulesOf(replay.game), clientOf(replay.game).ui()]);
  if (!game || wanted !== past) return;
  const session = new ReplaySession(id, game, replay);
  session.seat = viewer === SCREEN ? null : viewer;
  session.seek(session.reel.positionOf(at), viewer);
  const facts = session.facts.peek();
  render(
    <div class="room" style="position: fixed; inset: 0; z-index: 10; background: var(--ink)">
      <header class="room-bar">
        <h1>Entry {at}</h1>
      </header>
      <main class="stage">
        {facts && <ReplayStage key={`${edition} ${at}`} ui={ui} session={session} facts={facts} />}
      </main>
    </div>,
    stage,
  );
}

/** Code that does not load leaves the page as it was. */
async function followEdit(): Promise<void> {
  const own = ++edition;
  await Promise.all(Object.values(PROJECT_CLIENTS).flatMap((client) => [client.view(), client.ui()]));
  if (own !== edition) return;
  Object.assign(wiring.games, PROJECT_CLIENTS);
  render(<App key={edition} />, document.querySelector("#app") as HTMLElement);
  await showPast();
}

import.meta.hot?.on("vite:afterUpdate", ({ updates }) => {
  if (updates.some(({ path }) => path.includes("/app/project/")))
    followEdit().catch((error: Error) => notify(`That edit does not load: ${error.message}`));
});

if (parent !== window) {
  addEventListener("message", ({ data, origin }: MessageEvent<Past>) => {
    if (origin !== location.origin) return;
    past = data;
    void showPast();
  });
  const report = (error: unknown): void =>
    parent.postMessage(
      { thrown: error instanceof Error ? (error.stack ?? error.message) : String(error) },
      location.origin,
    );
  addEventListener("error", ({ error }) => error && report(error));
  addEventListener("unhandledrejection", ({ reason }) => report(reason));
}
