import { z } from "zod";
import { defineGame } from "../../../shared/core/define-game.ts";
import { reject, type Seat, type Viewer } from "../../../shared/core/game.ts";

/** A `secret` is seen by its seat alone, a `slow` one needs a job, and a `broken` one makes the rules throw. */
export const KINDS = ["plain", "secret", "slow", "refused", "broken"] as const;

const action = z.strictObject({ type: z.enum(KINDS), mark: z.string() });
const config = z.strictObject({});
const DEADLINE_MS = 5000;

export interface Line {
  mark: string;
  only: Seat | null;
}

export interface Ledger {
  lines: Line[];
}

const maySee = ({ only }: Line, viewer: Viewer): boolean => only === null || only === viewer;

/** A game that writes down all that it is told, so that anything lost, doubled or shown too early is plain to see. */
export const ledger = defineGame<
  object,
  Ledger & { due: number },
  z.output<typeof action>,
  Line,
  Ledger,
  Line
>({
  id: "ledger",
  title: "Ledger",
  stateVersion: 1,
  config,
  action,
  seats: () => ({ min: 1, max: 4, joinLate: false }),
  initial: () => ({ lines: [], due: DEADLINE_MS }),
  job: (_state, input) => (input.type === "slow" ? input.mark : null),
  prepare: (job) => job,
  decide(_state, input, turn) {
    if (input.type === "refused") return reject("refused", "The rules refuse that.");
    const written = "mark" in input ? input.mark : input.type;
    turn.emit({
      mark: input.type === "slow" ? String(turn.prepared) : written,
      only: input.type === "secret" ? turn.seat : null,
    });
    if (input.type === "broken") throw new Error("The state is half changed.");
  },
  evolve(state, line) {
    state.lines.push(line);
    if (line.mark === "@deadline") state.due += DEADLINE_MS;
  },
  view: ({ lines }, viewer) => ({ lines: lines.filter((line) => maySee(line, viewer)) }),
  reveal: (line, _state, viewer) => (maySee(line, viewer) ? line : null),
  evolveView: (view, line) => void view.lines.push(line),
  deadline: ({ due }) => due,
  outcome: () => null,
});
