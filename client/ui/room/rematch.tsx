import type { ComponentChildren, JSX } from "preact";
import { Verification } from "./verification.tsx";
import { startWhenReady } from "../../net/start.ts";
import { useTask } from "../hooks.ts";
import { api, pagePath } from "../host.ts";
import { Icon } from "../icon.tsx";
import { ErrorText, notifyFailure } from "../notice.tsx";
import { Slot } from "../slot.tsx";
import { isLeader, type RoomProps } from "./room-props.ts";
import { nameOf } from "./seat-name.tsx";

interface RematchProps extends RoomProps {
  /** Why the game's rules would not rank this match, such as "a hint was used". */
  unranked?: string;
  children?: ComponentChildren;
}

/** The foot of every game's end screen. */
export function Rematch({ children, unranked, ...room }: RematchProps): JSX.Element {
  const { session, facts } = room;
  const task = useTask();
  const isReplay = pagePath.value.startsWith("r/");
  const again = async (): Promise<void> => {
    await session.command("rematch");
    // This component is gone by now, and the waiting room is showing.
    await startWhenReady(session).catch(notifyFailure);
  };
  return (
    <div class="stack tight rematch">
      {isLeader(room) ? (
        <div class="row wrap again">
          <button type="button" class="primary grow" aria-busy={task.isBusy} onClick={() => task.run(again)}>
            <Icon name="again" /> Play again
          </button>
          <button type="button" class="grow" onClick={() => task.run(() => session.command("rematch"))}>
            Change settings
          </button>
        </div>
      ) : (
        facts.leader !== null && <bdi class="soft">{nameOf(facts, facts.leader)} can start another.</bdi>
      )}
      <ErrorText text={task.error} />
      <Slot name="EndNote" {...room} unranked={unranked} />
      <Verification {...room} />
      <div class="row wrap links">
        {!isReplay && (
          <a class="button quiet" href={`${api.base}r/${facts.match}`} target="_blank">
            <Icon name="play" /> Watch the replay
          </a>
        )}
        {children}
      </div>
    </div>
  );
}
