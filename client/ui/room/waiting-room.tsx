import type { JSX } from "preact";
import type { GameInfo, RoomFacts } from "../../../shared/core/protocol.ts";
import { counted } from "../../../shared/core/text.ts";
import { startWhenReady } from "../../net/start.ts";
import { useFocusHome } from "../focus.ts";
import { useDroppedFiles, useTask } from "../hooks.ts";
import { Icon } from "../icon.tsx";
import { ErrorText, notify } from "../notice.tsx";
import { Choices, hangsOnSettings, hasChoices } from "./choices.tsx";
import { Invite } from "./invite.tsx";
import { AnotherGame, VoteResult } from "./next-game.tsx";
import { OldSeats } from "./old-seats.tsx";
import { AddBot } from "./players.tsx";
import { AccessSwitches } from "./room-controls.tsx";
import { isLeader, type RoomProps } from "./room-props.ts";
import { nameOf, SeatName } from "./seat-name.tsx";
import { SettingsForm } from "./settings-form.tsx";
import { SettingsList } from "./settings-list.tsx";
import { TallyCard } from "./tally.tsx";
import { useSettings } from "./use-settings.ts";

export function WaitingRoom({ game, ...room }: RoomProps & { game: GameInfo }): JSX.Element {
  const { session, facts } = room;
  return (
    <div class="waiting">
      <div class="stack">
        <TallyCard facts={facts} />
        <section class="card stack" aria-label="Invite friends">
          <h2>Invite friends</h2>
          <Invite code={session.code} />
        </section>
      </div>
      {facts.from ? (
        <OldSeats {...room} />
      ) : isLeader(room) && !facts.startsItself ? (
        <Setup key={facts.match} {...room} game={game} />
      ) : (
        <Awaiting {...room} game={game} />
      )}
    </div>
  );
}

/** On a narrow screen the list of players is out of sight. Whoever has a choice to make sees them beside that. */
function Gathered({ game, session, facts }: RoomProps & { game: GameInfo }): JSX.Element | null {
  if (session.seat !== null && hasChoices(game, facts)) return null;
  return (
    <p class="gathered narrow-only">
      {facts.seats.map(({ seat, name, present }) => (
        <span key={seat} class="row">
          <SeatName seat={seat} name={name} /> {!present && <i class="soft">away</i>}
        </span>
      ))}
    </p>
  );
}

export function playersMissing({ seats, minSeats }: RoomFacts): string | undefined {
  const missing = minSeats - seats.length;
  return missing > 0 ? `This needs ${counted(minSeats, "player")}: ${missing} more must join.` : undefined;
}

function whatIsAwaited(facts: RoomFacts): string {
  if (facts.startsItself) return "It starts by itself in a few seconds, without anyone who does not turn up…";
  if (facts.leader === null) return "Waiting for players…";
  return (
    playersMissing(facts) ?? (facts.cannotStart || `Waiting for ${nameOf(facts, facts.leader)} to start…`)
  );
}

function Warnings({ facts: { warnings } }: Pick<RoomProps, "facts">): JSX.Element | null {
  if (warnings.length === 0) return null;
  return (
    <ul class="warnings" aria-label="Notes on the settings" tabIndex={0}>
      {warnings.map((warning) => (
        <li key={warning}>{warning}</li>
      ))}
    </ul>
  );
}

function Awaiting({ game, session, facts }: RoomProps & { game: GameInfo }): JSX.Element {
  useDroppedFiles(() => notify("Only the leader can bring files into the room."));
  return (
    <section class="card stack awaiting" aria-label="Settings">
      <h2>{session.seat === null ? "Not started yet" : "You are in"}</h2>
      <VoteResult facts={facts} />
      <p>{game.blurb}</p>
      {facts.summary ? <p class="soft">{facts.summary}</p> : <SettingsList game={game} facts={facts} />}
      <Gathered game={game} session={session} facts={facts} />
      <Choices session={session} facts={facts} game={game} />
      <p class="empty" role="status">
        <bdi>{whatIsAwaited(facts)}</bdi>
      </p>
      <Warnings facts={facts} />
    </section>
  );
}

function Setup({ game, ...room }: RoomProps & { game: GameInfo }): JSX.Element {
  const { session, facts } = room;
  const { settings, values, error, change, save, takeFiles } = useSettings(room, game);
  const task = useTask();
  const missing = playersMissing(facts);
  const start = (): void => task.run(async () => (await save()) && startWhenReady(session));
  useDroppedFiles(takeFiles);

  return (
    <section ref={useFocusHome()} class="card stack setup" aria-label="Settings" tabIndex={-1}>
      <div class="row wrap title-row">
        <h2 class="grow">Set up the match</h2>
        <AnotherGame {...room} />
      </div>
      <VoteResult facts={facts} />
      {facts.summary && <small class="soft narrow-only">{facts.summary}</small>}
      <div class="stack narrow-only">
        <AddBot {...room} />
      </div>
      <Gathered game={game} session={session} facts={facts} />
      {!hangsOnSettings(game) && <Choices {...room} game={game} />}
      <SettingsForm
        settings={settings}
        values={values}
        onChange={change}
        onTyped={() => void save()}
        onFiles={takeFiles}
      />
      {/* Above the setting that brings them up, they would push it from under the finger. */}
      {hangsOnSettings(game) && <Choices {...room} game={game} />}
      <AccessSwitches {...room} />
      <div class="stack tight start">
        <Warnings facts={facts} />
        <ErrorText text={error || task.error} />
        {missing && (
          <small role="status">
            {missing} Invite a friend{facts.botVacancy && ", or add a bot"}.
          </small>
        )}
        {facts.cannotStart && <small role="status">{facts.cannotStart}</small>}
        <button
          type="button"
          class="primary"
          disabled={missing !== undefined || facts.cannotStart !== ""}
          aria-busy={task.isBusy}
          onClick={start}
        >
          <Icon name="play" /> Start
        </button>
      </div>
    </section>
  );
}
