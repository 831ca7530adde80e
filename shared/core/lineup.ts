// What the rules are told of those who sit down to a match.
import type { Game, Seat, Strength, SystemInput } from "./game.ts";

export interface Entrant {
  seat: Seat;
  bot?: Strength;
  /** Missing until they have chosen. */
  choice?: unknown;
  save?: unknown;
}

type Chooser = Pick<Game, "choice">;

/** The defaults stand in for a choice that was never made, or that an edit of the rules has outdated. */
export function choiceOf({ choice: schema }: Chooser, { choice }: Pick<Entrant, "choice">): unknown {
  return schema && (schema.safeParse(choice).data ?? schema.parse({}));
}

export function startInput(
  game: Chooser,
  entrants: readonly Entrant[],
  leader: Seat | undefined,
): SystemInput {
  const saved = entrants.filter(({ save }) => save !== undefined);
  return {
    type: "@start",
    seats: entrants.map(({ seat }) => seat),
    bots: entrants.filter(({ bot }) => bot).map(({ seat }) => seat),
    leader,
    ...(game.choice && {
      choices: Object.fromEntries(entrants.map((each) => [each.seat, choiceOf(game, each)])),
    }),
    ...(saved.length > 0 && { saves: Object.fromEntries(saved.map(({ seat, save }) => [seat, save])) }),
  };
}

export function joinInput(game: Chooser, entrant: Entrant): SystemInput {
  return {
    type: "@join",
    ...(entrant.bot && { bot: true }),
    ...(game.choice && { choice: choiceOf(game, entrant) }),
    ...(entrant.save !== undefined && { save: entrant.save }),
  };
}
