import type { JSX } from "preact";
import { SITE_TITLE } from "./site.ts";
import { wiring } from "./wiring.ts";

/** What goes inside an element of the class `logo`. */
export function Logo(): JSX.Element {
  return wiring.logo ? (
    <img src={wiring.logo} alt={SITE_TITLE} />
  ) : (
    <span style={{ "--letters": SITE_TITLE.length }}>{SITE_TITLE}</span>
  );
}
