import type { ComponentChildren, JSX } from "preact";
import { Verification } from "./verification.tsx";
import { startWhenReady } from "../../net/start.ts";
import { useTask } from "../hooks.ts";
import { api, pagePath } from "../host.ts";
import { Icon } from "../icon.tsx";
import { ErrorText, notifyFailure } from "../notice.tsx";
import { Slot } from "../slot.tsx";
import { AnotherGame } from "./next-game.tsx";
import { isLeader, type RoomProps } from "./room-props.ts";
import { nameOf } from "./seat-name.tsx";
import { TallyLine } from "./tally.tsx";

interface RematchProps extends RoomProps {
  /** Why the game's rules would not rank this match, such as "a hint was used". */
  unranked?: string;
  children?: ComponentChildren;
}

export async function playAgain(session: RoomProps["session"]): Promise<void> {
  await session.command("rematch");
  // The end screen is gone by now, and the waiting room is showing.
  await startWhenReady(session).catch(notifyFailure);
}

/** The foot of every game's end screen. A shared screen has its own. */
export function Rematch({ children, unranked, ...room }: RematchProps): JSX.Element {
  const { session, facts } = room;
  const task = useTask();
  const isReplay = pagePath.value.startsWith("r/");
  if (session.role === "screen") return <></>;
  return (
    <div class="stack tight rematch">
      {isLeader(room) ? (
        <div class="row again">
          <button
            type="button"
            class="primary grow"
            aria-busy={task.isBusy}
            onClick={() => task.run(() => playAgain(session))}
          >
            <Icon name="again" /> Play again
          </button>
          <button type="button" class="grow" onClick={() => task.run(() => session.command("rematch"))}>
            Change settings
          </button>
          <AnotherGame {...room} />
        </div>
      ) : (
        facts.leader !== null && <bdi class="soft">{nameOf(facts, facts.leader)} can start another.</bdi>
      )}
      <ErrorText text={task.error} />
      <TallyLine facts={facts} />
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
