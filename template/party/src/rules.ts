// Each round everybody answers a prompt in secret, then votes for somebody else's answer.
import { cleanText, defineGame, reject, withSecrets, z } from "parea";
import type { Outcome, Random, Rejection, Seat, SystemInput, Turn } from "parea";
import { PROMPTS, STOCK_ANSWERS } from "./prompts.ts";
import { awaited, type Event, evolve, initial, type Result, type State } from "./state.ts";

export const LONGEST_ANSWER = 60;
const WRITING_MS = 60_000;
const VOTING_MS = 30_000;
const RESULTS_MS = 8000;
/** Once every player is done, this is left for second thoughts and for the audience. */
const LAST_CALL_MS = 3000;
const POINTS_PER_VOTE = 2;
/** The audience counts as half a player however large it is, since anybody can be several spectators. */
const POINTS_FROM_AUDIENCE = 1;

const config = z.object({ rounds: z.int().min(1).max(10).default(3).meta({ title: "Rounds" }) });

/** Each names its round, so that one which arrives late is not played in another. */
const action = z.discriminatedUnion("type", [
  z.object({ type: z.literal("answer"), round: z.int().min(1), text: z.string().max(LONGEST_ANSWER) }),
  z.object({ type: z.literal("vote"), round: z.int().min(1), card: z.int().min(0) }),
]);
export type Action = z.infer<typeof action>;

function decide(state: State, input: Action | SystemInput, turn: Turn<Event>): Rejection | void {
  switch (input.type) {
    case "@start":
      turn.emit({ type: "began", seats: input.seats });
      return ask(state, turn);
    case "@away":
    case "@leave":
      return notePresence(state, "went", turn);
    case "@back":
      return notePresence(state, "came", turn);
    case "@join":
      return;
    case "@deadline":
      return moveOn(state, turn);
    case "answer":
      return tooLate(state, input, "writing") ?? answer(state, cleanText(input.text), turn);
    case "vote":
      return tooLate(state, input, "voting") ?? vote(state, input.card, turn);
  }
}

function tooLate(state: State, { round }: Action, phase: State["phase"]): Rejection | undefined {
  const isInTime = state.phase === phase && round === state.prompts.length;
  return isInTime ? undefined : reject("too-late", "Time is up for that.");
}

function notePresence(state: State, type: "went" | "came", turn: Turn<Event>): void {
  if (turn.seat === null) return;
  turn.emit({ type, seat: turn.seat });
  hurry(state, turn);
}

function ask(state: State, turn: Turn<Event>): void {
  const prompt = turn.random().pick(PROMPTS.filter((each) => !state.prompts.includes(each)));
  turn.emit({ type: "asked", prompt, endsAt: turn.time + WRITING_MS });
}

/** A player may change their answer until time is up. */
function answer(state: State, text: string, turn: Turn<Event>): Rejection | void {
  if (turn.seat === null || text === "") return reject("blank", "Write something first.");
  turn.emit({ type: "answered", seat: turn.seat, text });
  hurry(state, turn);
}

/** Spectators vote too. They have no seat, so `turn.spectator` tells them apart. */
function vote(state: State, card: number, turn: Turn<Event>): Rejection | void {
  const { seat, spectator = "" } = turn;
  if (card >= state.cards.length) return reject("no-such-card", "Nobody wrote that.");
  if (seat === null) return turn.emit({ type: "cheered", spectator, card });
  if (state.cards[card] === state.answers[seat]) return reject("own", "Vote for somebody else's.");
  turn.emit({ type: "voted", seat, card });
  hurry(state, turn);
}

/** Nobody waits out the clock once all who are here are done. */
function hurry(state: State, turn: Turn<Event>): void {
  const endsAt = turn.time + LAST_CALL_MS;
  const isDone = state.phase !== "results" && awaited(state).length === 0;
  if (isDone && endsAt < (state.endsAt ?? 0)) turn.emit({ type: "hurried", endsAt });
}

function moveOn(state: State, turn: Turn<Event>): void {
  if (state.phase === "writing") show(state, turn);
  else if (state.phase === "voting") count(state, turn);
  else if (state.prompts.length < state.rounds) ask(state, turn);
  else turn.emit({ type: "ended" });
}

/** The answers are shuffled, so that their order tells nothing. Fewer than two need no vote. */
function show(state: State, turn: Turn<Event>): void {
  const cards = turn.random().shuffle([...new Set(Object.values(state.answers))]);
  turn.emit({ type: "showed", cards, endsAt: turn.time + VOTING_MS });
  if (cards.length < 2) count(state, turn);
}

/** An answer scores for each player who chose it, and a little more if it is the audience's favourite. */
function count(state: State, turn: Turn<Event>): void {
  const seats = state.players.map(({ seat }) => seat);
  const fansOf = (card: number) => Object.values(state.audience).filter((chosen) => chosen === card).length;
  const mostFans = Math.max(1, ...state.cards.map((_text, card) => fansOf(card)));

  const results = state.cards.map((text, card): Result => {
    const authors = seats.filter((seat) => state.answers[seat] === text);
    const voters = seats.filter((seat) => state.votes[seat] === card);
    const fans = fansOf(card);
    const points = voters.length * POINTS_PER_VOTE + (fans === mostFans ? POINTS_FROM_AUDIENCE : 0);
    return { text, authors, voters, fans, points };
  });
  turn.emit({ type: "counted", results, endsAt: turn.time + RESULTS_MS });
}

function outcome({ phase, players }: State): Outcome | null {
  if (phase !== "over") return null;
  const scores = players.map(({ seat, points }) => ({ seat, score: points }));
  return { result: "finished", scores, ranked: false };
}

/** Each player sees only their own answer and vote. All may know who has yet to give one. */
const views = withSecrets({
  evolve,
  outcome,
  secrets: { answers: "owner", votes: "owner", audience: "nobody" },
  derived: (state: State) => ({ awaited: awaited(state) }),
});
export type View = ReturnType<typeof views.view>;

/** The bot gives a stock answer, and votes by lot. */
function bot(view: View, seat: Seat, _strength: unknown, random: Random): Action | null {
  if (!view.awaited.includes(seat)) return null;
  const round = view.prompts.length;
  if (view.phase === "writing") return { type: "answer", round, text: random.pick(STOCK_ANSWERS) };
  const others = [...view.cards.keys()].filter((card) => view.cards[card] !== view.answers[seat]);
  return { type: "vote", round, card: random.pick(others) };
}

export default defineGame({
  id: "my-game",
  title: "My Game",
  blurb: "Write the best answer, then vote for somebody else's.",
  config,
  action,
  spectatorActions: ["vote"],
  seats: () => ({ min: 3, max: 8, joinLate: false }),
  initial,
  decide,
  deadline: (state) => state.endsAt,
  ...views,
  bot,
  isContest: () => true,
});
