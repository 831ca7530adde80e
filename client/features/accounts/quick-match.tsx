import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { GameInfo } from "../../../shared/core/protocol.ts";
import { Icon } from "../../ui/icon.tsx";
import { checkedName } from "../../ui/name-field.tsx";
import { LazyDialog } from "./lazy-dialog.tsx";

export function QuickMatch({ game }: { game: GameInfo }): JSX.Element {
  const [name, setName] = useState<string | null>(null);
  const close = (): void => setName(null);
  return (
    <>
      <button
        type="button"
        class="grow"
        aria-label={`Quick match for ${game.title}`}
        onClick={() => setName(checkedName())}
      >
        <Icon name="quick" /> Quick match
      </button>
      {name !== null && (
        <LazyDialog onClose={close}>
          {({ QuickDialog }) => <QuickDialog game={game} name={name} onClose={close} />}
        </LazyDialog>
      )}
    </>
  );
}
