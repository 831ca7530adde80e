// The workbench is a page of its own, which only `parea dev` serves. No build has it.
import "@fontsource/press-start-2p";
import "../../ui/base.css";
import "./workbench.css";
import { render } from "preact";
import { Workbench } from "./workbench.tsx";

render(<Workbench />, document.querySelector("#app") as HTMLElement);
