// Progress between matches. A save comes into a match with its person, and the new one is written with the result.
import type { Move, Seat } from "../../shared/core/game.ts";
import { firstDifference } from "../../shared/core/json.ts";
import type { SaveRecord } from "../store/store.ts";
import type { Draft } from "./draft.ts";
import type { LoadedMatch } from "./loaded-match.ts";
import { memberIn } from "./people.ts";

/** Otherwise anybody could have the rewards of anybody's last move. */
export function keepsSaves({ game, match }: Draft): boolean {
  return game.save !== undefined && !match.from;
}

export function carriesSaves(draft: Draft, { type }: Move): boolean {
  return keepsSaves(draft) && (type === "@start" || type === "@join");
}

/** `@start` or `@join`, with the saves of those who sit down. */
export async function withSaves(draft: Draft, input: Move, joiner: Seat | null): Promise<Move> {
  const seated = peopleIn(draft).filter(({ seat }) => joiner === null || seat === joiner);
  const stored = await read(draft, seated);
  const saves = seated.flatMap(({ seat, person }) => {
    const data = stored.get(person)?.data;
    return data === undefined ? [] : [[seat, data] as const];
  });
  if (saves.length === 0) return input;
  return { ...input, ...(joiner === null ? { saves: Object.fromEntries(saves) } : { save: saves[0]?.[1] }) };
}

/**
 * The saves that a finished match changes, each made from the latest. Should another match change one before
 * this one is stored, the commit leaves this room out, and its last move is decided again.
 */
export async function savesAfter(draft: Draft, match: LoadedMatch): Promise<SaveRecord[]> {
  const { log } = draft.services;
  const people = peopleIn(draft);
  const stored = await read(draft, people);
  const changed = new Map<string, SaveRecord>();
  for (const { seat, person } of people) {
    const latest = changed.get(person) ?? (stored.get(person) as SaveRecord);
    const context = { game: match.game.id, match: match.record.id, seat };
    try {
      const data = match.runner.save(seat, latest.data);
      if (data === undefined) continue;
      changed.set(person, { ...latest, data });
      if (ignoresChange(match, seat, latest.data, data))
        log.warn(
          context,
          "another match has changed this save meanwhile, and the rules' save does not build on that",
        );
    } catch (error) {
      // The result stands all the same.
      log.error({ err: error, ...context }, "rules failed, so a save stays as it was");
    }
  }
  return [...changed.values()];
}

function ignoresChange(
  { runner, savesBrought }: LoadedMatch,
  seat: Seat,
  latest: unknown,
  next: unknown,
): boolean {
  const isSame = (a: unknown, b: unknown): boolean => firstDifference(a, b) === null;
  const brought = savesBrought.get(seat);
  return !isSame(brought, latest) && !isSame(next, latest) && isSame(runner.save(seat, brought), next);
}

/** The match's players who can be recognised, with those who have left it. */
function peopleIn({ record, match }: Draft): { seat: Seat; person: string }[] {
  return match.players.flatMap(({ seat }) => {
    const person = memberIn(record, match.id, seat)?.marks.person;
    return person === undefined ? [] : { seat, person };
  });
}

async function read(
  { room, game, services }: Draft,
  people: { person: string }[],
): Promise<Map<string, SaveRecord>> {
  const keys = people.map(({ person }) => person);
  // The room's own last match may not be stored yet.
  const reading = room.stored().then(() => services.store.readSaves(game.id, keys));
  return new Map((await room.timeShare.apartFrom(reading)).map((save) => [save.person, save]));
}
