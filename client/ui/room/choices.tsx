// What each seat chooses before a match, such as its team. It is drawn from the game's schema, as the settings are.
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Seat } from "../../../shared/core/game.ts";
import type { GameInfo, RoomFacts, SeatFacts } from "../../../shared/core/protocol.ts";
import { problemOf } from "../../net/api.ts";
import { ErrorText } from "../notice.tsx";
import { isLeader, type RoomProps } from "./room-props.ts";
import { type Setting, SettingsForm, type Values } from "./settings-form.tsx";

/** Typing is sent once it has paused for this long. */
const TYPING_MS = 400;

function propertiesOf(schema: unknown): Record<string, Setting> {
  return (schema as { properties?: Record<string, Setting> } | undefined)?.properties ?? {};
}

/** Those that the match's settings leave to choose. What `only` says of other choices is left to the form. */
function settingsOf(game: GameInfo, { config }: RoomFacts): Record<string, Setting> {
  const [choices, settings] = [propertiesOf(game.choice), propertiesOf(game.config)];
  const offered = Object.entries(choices).flatMap(([name, choice]): [string, Setting][] => {
    const conditions = Object.entries(choice.only ?? {});
    const isOffered = conditions.every(
      ([key, allowed]) => key in choices || allowed.includes(config[key] ?? settings[key]?.default),
    );
    const only = Object.fromEntries(conditions.filter(([key]) => key in choices));
    return isOffered ? [[name, { ...choice, only }]] : [];
  });
  return Object.fromEntries(offered);
}

export function hasChoices(game: GameInfo, facts: RoomFacts): boolean {
  return Object.keys(settingsOf(game, facts)).length > 0;
}

/** Whether a change of the match's settings can bring up a choice, or take one away. */
export function hangsOnSettings(game: GameInfo): boolean {
  const choices = propertiesOf(game.choice);
  return Object.values(choices).some(({ only = {} }) => Object.keys(only).some((key) => !(key in choices)));
}

/** Such as `red, Spymaster`. */
export function choiceInWords(game: GameInfo, facts: RoomFacts, { choice = {} }: SeatFacts): string {
  const words = Object.entries(settingsOf(game, facts)).map(([key, { title = key, hidden }]) => {
    const value = choice[key];
    if (hidden) return "";
    if (typeof value === "number") return `${title} ${value}`;
    return value === true ? title : typeof value === "string" ? value : "";
  });
  return words.filter(Boolean).join(", ");
}

/** A player's own choice. The leader can also make another's, such as a bot's. */
export function Choices({ game, ...room }: RoomProps & { game: GameInfo }): JSX.Element | null {
  const { session, facts } = room;
  const [picked, setPicked] = useState<Seat | null>(null);
  const find = (wanted: Seat | null): SeatFacts | undefined =>
    facts.seats.find(({ seat }) => seat === wanted);
  const player = (isLeader(room) && find(picked)) || find(session.seat);
  if (!hasChoices(game, facts) || !player) return null;
  return (
    <div class="stack tight seat-choice">
      {isLeader(room) && facts.seats.length > 1 && (
        <label class="row">
          <span class="soft">Choose for</span>
          <select
            class="grow"
            value={player.seat}
            onChange={(event) => setPicked(Number(event.currentTarget.value))}
          >
            {facts.seats.map(({ seat, name }) => (
              <option key={seat} value={seat}>
                {seat === session.seat ? "yourself" : name}
              </option>
            ))}
          </select>
        </label>
      )}
      <ChoiceForm key={player.seat} {...room} game={game} player={player} />
      <ul class="chosen narrow-only" aria-label="Everyone's choices">
        {facts.seats.map((each) => (
          <li key={each.seat}>
            <bdi>{each.name}</bdi>: <bdi class="soft">{choiceInWords(game, facts, each) || "…"}</bdi>
          </li>
        ))}
      </ul>
    </div>
  );
}

function ChoiceForm({
  session,
  facts,
  game,
  player,
}: RoomProps & { game: GameInfo; player: SeatFacts }): JSX.Element {
  /** What the form shows until the host holds it. */
  const [unsent, setUnsent] = useState<Values>();
  const [error, setError] = useState("");
  const sending = useRef(Promise.resolve());
  const typing = useRef<ReturnType<typeof setTimeout>>(undefined);
  const held = JSON.stringify(player.choice);
  useEffect(() => {
    if (typing.current === undefined) setUnsent(undefined);
  }, [held]);

  function send(choice: Values): void {
    typing.current = undefined;
    sending.current = sending.current.then(async () => {
      const problem = await session
        .command("choice", { choice, seat: player.seat })
        .then(() => null, problemOf);
      setError(problem ? `Not saved. ${problem.message}` : "");
      if (problem) setUnsent((shown) => (shown === choice ? undefined : shown));
    });
  }

  function change(choice: Values, isDone: boolean): void {
    setUnsent(choice);
    clearTimeout(typing.current);
    if (isDone) send(choice);
    else typing.current = setTimeout(() => send(choice), TYPING_MS);
  }

  return (
    <>
      <SettingsForm
        name="choice"
        settings={settingsOf(game, facts)}
        values={unsent ?? player.choice ?? {}}
        onChange={change}
      />
      <ErrorText text={error} />
    </>
  );
}
