import { z } from "zod";
import { draw } from "../decks.ts";
import { defineGame } from "../define-game.ts";
import { reject, type Seat } from "../game.ts";
import { withSecrets } from "../with-secrets.ts";

interface Spies {
  teams: Record<Seat, string>;
  words: Record<Seat, string>;
  winner: Seat | null;
}

type Event = { type: "dealt"; seat: Seat; team: string; word: string } | { type: "won"; seat: Seat };

const WORDS = ["anchor", "bell", "candle", "drum", "easel", "fern", "gate"];

/** Each seat has a team and a secret word, and wins by naming another's. It uses all that rules can ask of a room. */
export const spies = defineGame({
  id: "spies",
  title: "Spies",
  config: z.strictObject({}),
  action: z.strictObject({ type: z.literal("name"), word: z.enum(WORDS) }),
  choice: z.strictObject({ team: z.enum(["red", "blue"]).default("red") }),
  decks: { words: WORDS },
  seats: () => ({ min: 2, max: 4, joinLate: false }),
  cannotStart: (choices) => (choices.some(({ team }) => team === "blue") ? null : "Somebody must be blue."),
  initial: (): Spies => ({ teams: {}, words: {}, winner: null }),
  ...withSecrets({
    secrets: { words: "owner" },
    evolve(state: Spies, event: Event) {
      if (event.type === "won") {
        state.winner = event.seat;
        return;
      }
      state.teams[event.seat] = event.team;
      state.words[event.seat] = event.word;
    },
    outcome: ({ winner, teams }) =>
      winner === null
        ? null
        : { result: teams[winner] as string, scores: [{ seat: winner, score: 1 }], ranked: true },
  }),
  decide(state, input, turn) {
    const { seat, emit } = turn;
    if (input.type === "@start") {
      for (const each of input.seats) {
        const [word = ""] = draw(turn, "words", 1);
        emit({ type: "dealt", seat: each, team: input.choices?.[each]?.team ?? "", word });
      }
    }
    if (input.type !== "name" || seat === null) return;
    if (input.word === state.words[seat]) return reject("own-word", "That is your own word.");
    if (Object.values(state.words).includes(input.word)) emit({ type: "won", seat });
  },
  hears: ({ teams }, speaker, listener) => teams[speaker ?? -1] === teams[listener ?? -1],
  save: ({ winner }, seat, latest?: { played: number; won: number }) => ({
    played: (latest?.played ?? 0) + 1,
    won: (latest?.won ?? 0) + Number(winner === seat),
  }),
  bot: (view, seat, _strength, random) => ({
    type: "name",
    word: random.pick(WORDS.filter((word) => word !== view.words[seat])),
  }),
});
