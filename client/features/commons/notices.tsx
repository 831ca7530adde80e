import type { ComponentType, JSX } from "preact";
import { useState } from "preact/hooks";
import { ISLAND_PREFIX } from "../../../shared/scenes/names.ts";
import { randomHex } from "../../net/random-hex.ts";
import { Dialog } from "../../ui/dialog.tsx";
import type { Commons } from "./commons.ts";

/** The page that a notice in the scene has opened. */
export function NoticePage({
  commons,
  Leaderboards,
}: {
  commons: Commons;
  Leaderboards?: ComponentType;
}): JSX.Element | null {
  const close = (): void => void (commons.notice.value = null);
  const sail = (seed: string): void => {
    close();
    commons.stroll.go(ISLAND_PREFIX + seed);
  };
  if (commons.notice.value === null) return null;
  if (commons.notice.value === "leaderboards")
    return (
      <Dialog title="Leaderboards" onClose={close}>
        {Leaderboards ? <Leaderboards /> : <p class="empty">This host keeps no leaderboards.</p>}
      </Dialog>
    );
  return (
    <Dialog title="Sail to an island" onClose={close}>
      <Voyage sail={sail} />
    </Dialog>
  );
}

function Voyage({ sail }: { sail: (seed: string) => void }): JSX.Element {
  const [seed, setSeed] = useState("");
  const submit = (event: Event): void => {
    event.preventDefault();
    sail(seed.replace(/[/\\:#]/g, " ").trim() || randomHex(2));
  };
  return (
    <form class="stack" onSubmit={submit}>
      <p>Every word is an island. Friends who give the same word meet there.</p>
      <label class="field">
        <span>Island's name</span>
        <input
          type="text"
          maxLength={40}
          autocomplete="off"
          placeholder="Leave it empty for a surprise"
          value={seed}
          onInput={(event) => setSeed(event.currentTarget.value)}
        />
      </label>
      <button type="submit" class="primary">
        Set sail
      </button>
    </form>
  );
}
