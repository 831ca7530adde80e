// These come first, so that the styles of features and games can override them.
import "@fontsource/press-start-2p";
import "./ui/base.css";
import "./ui/lobby/lobby.css";
import "./ui/room/room.css";
import "./ui/room/evening.css";
import "./ui/room/screen.css";
import "./ui/room/old-seats.css";
import "./app/replay/replay.css";
import { render } from "preact";
import { App } from "./app/app.tsx";
import { isTooOld } from "./app/browser-check.ts";
import { FEATURES } from "./app/features.ts";
import { GAME_CLIENTS } from "./app/games.ts";
import { reloadIfOutdated } from "./app/outdated.ts";
import { LOGO } from "./app/project/look.ts";
import { ignoreDoubleTaps } from "./ui/double-taps.ts";
import { followSignIn } from "./ui/sign-in.ts";
import { wire } from "./ui/wiring.ts";

wire({
  games: GAME_CLIENTS,
  features: FEATURES,
  logo: LOGO,
  startVerifier() {
    const worker = new Worker(new URL("./app/replay/verify-worker.ts", import.meta.url), { type: "module" });
    worker.addEventListener("error", reloadIfOutdated);
    return worker;
  },
});
addEventListener("vite:preloadError", reloadIfOutdated);
if (LOGO) document.querySelector("link[rel=icon]")?.setAttribute("href", LOGO);
followSignIn();
ignoreDoubleTaps();
if (!isTooOld) render(<App />, document.querySelector("#app") as HTMLElement);
