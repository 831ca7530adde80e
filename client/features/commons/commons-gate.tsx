import type { ComponentType, JSX } from "preact";
import { useState } from "preact/hooks";
import { useFocusHome } from "../../ui/focus.ts";
import { useLoaded } from "../../ui/hooks.ts";
import { follow, pageUrl } from "../../ui/host.ts";
import { checkedName, NameField } from "../../ui/name-field.tsx";

/** Asks a newcomer's name while the Commons' code loads. */
export function CommonsGate({ Leaderboards }: { Leaderboards?: ComponentType }): JSX.Element {
  const [name, setName] = useState(checkedName);
  const { value, problem } = useLoaded(() => import("./commons-page.tsx"), null);
  const home = useFocusHome();
  const enter = (event: Event): void => {
    event.preventDefault();
    setName(checkedName());
  };
  if (name !== null) {
    return value ? (
      <value.CommonsPage name={name} Leaderboards={Leaderboards} />
    ) : (
      <p class="empty">{problem ? `${problem.message} Reload to try again.` : "Loading the Commons…"}</p>
    );
  }
  return (
    <main ref={home} class="entrance" tabIndex={-1}>
      <form class="card stack" onSubmit={enter}>
        <h1>The Commons</h1>
        <p class="soft">A shore, a forest and a tavern, to meet in and play from.</p>
        <NameField />
        <button type="submit" class="primary">
          Walk in
        </button>
        <a href={pageUrl(null)} onClick={follow(null)}>
          Go to the lobby
        </a>
      </form>
    </main>
  );
}
