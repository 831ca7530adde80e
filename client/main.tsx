import "@fontsource/press-start-2p";
import "./ui/base.css";
import "./ui/lobby/lobby.css";
import "./ui/room/room.css";
import { render } from "preact";
import { App } from "./app/app.tsx";

render(<App />, document.querySelector("#app") as HTMLElement);
