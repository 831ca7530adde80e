import type { JSX } from "preact";
import { Dialog, ErrorText, isLeader, useTask } from "../../index.ts";
import type { MinesProps } from "./board-view.tsx";

/** The mines are laid at the first click, so only then does it turn out that no board fits the settings. */
export function NoBoard({
  why,
  close,
  ...room
}: MinesProps & { why: string; close: () => void }): JSX.Element {
  const task = useTask();
  const goBack = (): void => task.run(() => room.session.command("rematch", { abandon: true }));
  return (
    <Dialog title="Too many mines" onClose={close}>
      <p>{why}</p>
      {isLeader(room) ? (
        <button type="button" class="primary" autofocus aria-busy={task.isBusy} onClick={goBack}>
          Change settings
        </button>
      ) : (
        <p class="soft">Ask the leader to try a cell. That takes the room back to its settings.</p>
      )}
      <ErrorText text={task.error} />
    </Dialog>
  );
}
