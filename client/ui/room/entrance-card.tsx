import type { ComponentChildren, JSX } from "preact";
import { useFocusHome } from "../focus.ts";
import { follow, pageUrl } from "../host.ts";
import { Logo } from "../logo.tsx";

/** A whole page, on the way into a room. */
export function EntranceCard({
  title,
  children,
}: {
  title: string;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <main ref={useFocusHome()} class="entrance" tabIndex={-1}>
      <a class="logo" href={pageUrl(null)} onClick={follow(null)}>
        <Logo />
      </a>
      <div class="card stack">
        <h1>{title}</h1>
        {children}
      </div>
    </main>
  );
}
