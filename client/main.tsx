import "@fontsource/press-start-2p";
import "./styles/base.css";
import "./styles/lobby.css";
import "./styles/room.css";
import { render } from "preact";
import { App } from "./shell/app.tsx";

render(<App />, document.querySelector("#app") as HTMLElement);
