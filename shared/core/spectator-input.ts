// A spectator's action. The journal has it with who sent it, and the rules get it as any other action.
import type { Game, Move } from "./game.ts";

export interface SpectatorInput {
  type: "@spectator";
  spectator: string;
  action: Move;
}

export function spectatorInput(spectator: string, action: Move): SpectatorInput {
  return { type: "@spectator", spectator, action };
}

export function isSpectatorInput(input: Move): input is SpectatorInput {
  return input.type === "@spectator";
}

/** What the rules get for an input, or `null` if it is an action that no spectator may send. A replay can hold anything. */
export function forTheRules(
  game: Pick<Game, "action" | "spectatorActions">,
  input: Move,
): { action: Move; spectator?: string } | null {
  if (!isSpectatorInput(input)) return { action: input };
  const { data: action } = game.action.safeParse(input.action);
  if (!action || !game.spectatorActions?.includes(action.type)) return null;
  return { action, spectator: String(input.spectator) };
}
