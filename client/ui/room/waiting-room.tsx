import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { GameInfo, RoomFacts } from "../../../shared/core/protocol.ts";
import { problemOf } from "../../net/api.ts";
import { useFocusHome } from "../focus.ts";
import { settingsFromFiles } from "../game-files.ts";
import { useTask } from "../hooks.ts";
import { Icon } from "../icon.tsx";
import { Invite } from "./invite.tsx";
import { ErrorText } from "../notice.tsx";
import { AddBot } from "./players.tsx";
import { startWhenReady } from "./rematch.tsx";
import { AccessSwitches } from "./room-controls.tsx";
import { isLeader, type RoomProps } from "./room-props.ts";
import { nameOf, SeatName } from "./seat-name.tsx";
import { SECRET, type Setting, SettingsForm, type Values } from "./settings-form.tsx";

export function WaitingRoom({ game, ...room }: RoomProps & { game: GameInfo }): JSX.Element {
  const { session, facts } = room;
  return (
    <div class="waiting">
      <section class="card stack" aria-label="Invite friends">
        <h2>Invite friends</h2>
        <Invite code={session.code} />
        <p class="gathered narrow-only">
          {facts.seats.map(({ seat, name }) => (
            <SeatName key={seat} seat={seat} name={name} />
          ))}
        </p>
      </section>
      {isLeader(room) ? (
        <Setup key={facts.match} {...room} game={game} />
      ) : (
        <section class="card stack awaiting" aria-label="Settings">
          <h2>{session.seat === null ? "Not started yet" : "You are in"}</h2>
          <p>{game.blurb}</p>
          <p class="soft">{facts.summary}</p>
          <p class="empty" role="status">
            {facts.leader === null ? (
              "Waiting for players…"
            ) : (
              <bdi>Waiting for {nameOf(facts, facts.leader)} to start…</bdi>
            )}
          </p>
        </section>
      )}
    </div>
  );
}

function valuesOf(facts: RoomFacts): Values {
  return { ...facts.config, ...Object.fromEntries(facts.hidden.map((key) => [key, SECRET])) };
}

function Setup({ game, ...room }: RoomProps & { game: GameInfo }): JSX.Element {
  const { session, facts } = room;
  const [values, setValues] = useState(() => valuesOf(facts));
  const [error, setError] = useState("");
  const task = useTask();
  /** Saves go out one after another, so that the last change is the one that stays. */
  const saving = useRef({ values, done: Promise.resolve(true) });

  const save = (next: Values): Promise<boolean> => {
    const send = async (): Promise<boolean> => {
      const keep = Object.keys(next).filter((key) => next[key] === SECRET);
      const config = Object.fromEntries(Object.entries(next).filter(([key]) => !keep.includes(key)));
      const problem = await session.command("settings", { config, keep }).then(() => null, problemOf);
      setError(problem?.message.replace(/^config[.:] ?/, "") ?? "");
      return problem === null;
    };
    const isSame = next === saving.current.values;
    saving.current = {
      values: next,
      done: saving.current.done.then((wasSaved) => (isSame && wasSaved) || send()),
    };
    return saving.current.done;
  };

  const start = (): void => task.run(async () => (await save(values)) && startWhenReady(session));

  return (
    <section ref={useFocusHome()} class="card stack setup" aria-label="Settings" tabIndex={-1}>
      <h2>Set up the match</h2>
      <small class="soft narrow-only">{facts.summary}</small>
      <SettingsForm
        settings={(game.config as { properties?: Record<string, Setting> }).properties ?? {}}
        values={values}
        onChange={(next, isDone) => {
          setValues(next);
          if (isDone) void save(next);
        }}
        onGroupDone={() => void save(values)}
        readFiles={(files) =>
          settingsFromFiles(game.id, files).catch((why: Error) => {
            setError(why.message);
            return null;
          })
        }
      />
      <div class="narrow-only">
        <AddBot {...room} />
      </div>
      <AccessSwitches {...room} />
      {facts.warnings.map((warning) => (
        <small key={warning} class="warnings">
          {warning}
        </small>
      ))}
      <div class="stack tight start">
        <ErrorText text={error || task.error} />
        <button type="button" class="primary" aria-busy={task.isBusy} onClick={start}>
          <Icon name="play" /> Start
        </button>
      </div>
    </section>
  );
}
