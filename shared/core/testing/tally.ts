import { z } from "zod";
import { defineGame, withoutSecrets } from "../define-game.ts";
import type { Game, Move, Rejection, Seat, SystemInput, Turn } from "../game.ts";

interface Tally {
  /** The type of each input so far. */
  told: string[];
  seats: Seat[];
}

type Told = { input: Move | SystemInput; seat: Seat | null };
type Quirk = (turn: Turn<Told>) => Rejection | "ignore" | void;

const GOAL = 60;

function evolve(tally: Tally, { input, seat }: Told): void {
  tally.told.push(input.type);
  if ("seats" in input) tally.seats = input.seats;
  if (input.type === "@join" && seat !== null) tally.seats.push(seat);
  if (input.type === "@leave") tally.seats = tally.seats.filter((other) => other !== seat);
}

/**
 * A game that notes all that it is told, and ends after sixty moves. A test gives it a fault: `changes`
 * replace parts of it, and a quirk runs before an input of its type is noted.
 */
export function tally(changes: Partial<Game> = {}, quirks: Record<string, Quirk | undefined> = {}): Game {
  const game = defineGame<object, Tally, Move, Told, Tally, Told>({
    id: "tally",
    title: "Tally",
    config: z.strictObject({}),
    action: z.strictObject({ type: z.enum(["add", "odd"]) }),
    seats: () => ({ min: 1, max: 3, joinLate: true }),
    initial: () => ({ told: [], seats: [] }),
    decide(_tally, input, turn) {
      const answer = quirks[input.type]?.(turn);
      if (answer === undefined) turn.emit({ input, seat: turn.seat });
      else if (answer !== "ignore") return answer;
    },
    ...withoutSecrets(evolve),
    outcome: ({ told }) =>
      told.filter((type) => type === "add").length < GOAL
        ? null
        : { result: "done", scores: [], ranked: true },
    bot: () => ({ type: "add" }),
  });
  return { ...game, ...changes } as Game;
}
