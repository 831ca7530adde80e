import type { JSX } from "preact";
import type { Feature } from "../../ui/feature.ts";
import { useLoaded } from "../../ui/hooks.ts";
import { WalkUrl } from "./walk-url.ts";

export function studio({ walkUrl }: { walkUrl?: (scene: string) => string } = {}): Feature {
  const Page = (): JSX.Element => (
    <WalkUrl.Provider value={walkUrl}>
      <LazyStudio />
    </WalkUrl.Provider>
  );
  return { pages: { studio: Page } };
}

function LazyStudio(): JSX.Element {
  const { value, problem } = useLoaded(() => import("./studio-page.tsx"), null);
  return value ? <value.StudioPage /> : <p class="empty">{problem?.message ?? "Loading the Studio…"}</p>;
}
