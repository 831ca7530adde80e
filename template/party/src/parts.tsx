import { counted, type Seat } from "parea";
import { nameOf, notify, type RoomProps, seatStyle, useTicks } from "parea/client";
import { useState } from "preact/hooks";
import type game from "./rules.ts";
import { type Action, LONGEST_ANSWER } from "./rules.ts";

export type Room = RoomProps<typeof game>;

/** The server decides. It answers with the move's number, or with why the rules turned it down. */
async function act({ session }: Room, action: Action): Promise<boolean> {
  const answer = await session.act(action);
  if (typeof answer !== "number") notify(answer.message);
  return typeof answer === "number";
}

function namesOf({ facts }: Room, seats: Seat[]): string {
  return seats.map((seat) => nameOf(facts, seat)).join(", ");
}

export function Prompt(room: Room) {
  const { prompts, rounds, endsAt, players } = room.session.watch();
  useTicks(250);
  if (endsAt === null) {
    const best = Math.max(...players.map(({ points }) => points));
    const winners = players.filter(({ points }) => points === best).map(({ seat }) => seat);
    return <h2>{winners.length === players.length ? "A draw!" : `${namesOf(room, winners)} won!`}</h2>;
  }
  const seconds = Math.max(0, Math.ceil((endsAt - room.session.now()) / 1000));
  return (
    <header>
      <small class="soft">
        Round {prompts.length} of {rounds} · <b role="timer">{seconds}</b>
      </small>
      <h2>{prompts.at(-1)}</h2>
    </header>
  );
}

export function AnswerForm(room: Room) {
  const { seat } = room.session;
  const { prompts, answers } = room.session.watch();
  const [text, setText] = useState("");
  if (seat === null) return <p class="hint">The players are writing. Then you vote too.</p>;

  function send(event: SubmitEvent) {
    event.preventDefault();
    void act(room, { type: "answer", round: prompts.length, text });
  }
  return (
    <form class="stack" onSubmit={send}>
      <input
        aria-label="Your answer"
        autocomplete="off"
        maxLength={LONGEST_ANSWER}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <button class="primary">Send</button>
      <p role="status">{answers[seat] && `You wrote “${answers[seat]}”. You can still change it.`}</p>
    </form>
  );
}

export function Ballot(room: Room) {
  const { seat } = room.session;
  const { prompts, cards, answers, votes } = room.session.watch();
  // All spectators share one view, so each page remembers its own choice.
  const [cheered, setCheered] = useState<number>();
  const chosen = seat === null ? cheered : votes[seat];

  async function vote(card: number) {
    if (await act(room, { type: "vote", round: prompts.length, card })) setCheered(card);
  }
  return (
    <div class="answers" role="group" aria-label="Vote for the best">
      {cards.map((text, card) => (
        <button
          key={text}
          class="answer"
          aria-pressed={card === chosen}
          disabled={seat !== null && text === answers[seat]}
          onClick={() => vote(card)}
        >
          <bdi>{text}</bdi> {card === chosen && "✓"}
        </button>
      ))}
    </div>
  );
}

export function Cards({ session }: Room) {
  return (
    <ul class="answers">
      {session.watch().cards.map((text) => (
        <li key={text} class="answer">
          <bdi>{text}</bdi>
        </li>
      ))}
    </ul>
  );
}

export function Results(room: Room) {
  const results = room.session.watch().results.toSorted((one, other) => other.points - one.points);
  if (results.length === 0) return <p class="hint">Nobody answered.</p>;
  return (
    <ul class="answers">
      {results.map(({ text, authors, voters, fans, points }) => (
        <li key={text} class="answer">
          <bdi>{text}</bdi>
          <small>
            by <bdi>{namesOf(room, authors)}</bdi> · {counted(voters.length, "vote")}
            {fans > 0 && ` · ${counted(fans, "fan")}`} <b>+{points}</b>
          </small>
        </li>
      ))}
    </ul>
  );
}

export function Scores({ session, facts }: Room) {
  const { players, awaited } = session.watch();
  return (
    <ul class="points" aria-label="Points">
      {players.map(({ seat, points }) => (
        <li key={seat} style={seatStyle(seat)} data-awaited={awaited.includes(seat)}>
          <bdi>{nameOf(facts, seat)}</bdi> <b>{awaited.includes(seat) ? "…" : points}</b>
        </li>
      ))}
    </ul>
  );
}
