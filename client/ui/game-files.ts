// Files that a player brings, to the lobby or to a room's settings.
import { MOST_FILE_BYTES, MOST_FILE_MB } from "../../shared/core/limits.ts";
import { clientOf } from "./wiring.ts";

/** Which of these games gets files that were dropped on the lobby. */
export function gameForFiles(games: string[], files: File[]): string | undefined {
  const names = files.map(({ name }) => name);
  const readers = games.flatMap((game) => {
    const reader = clientOf(game).lobby?.files;
    return reader ? { game, reader } : [];
  });
  const claimant = readers.find(({ reader }) => reader.claims?.(names));
  return (claimant ?? readers.find(({ reader }) => !reader.claims))?.game;
}

export async function settingsFromFiles(
  game: string,
  files: File[],
  before?: Record<string, unknown>,
): Promise<Record<string, unknown>> {
  const reader = clientOf(game).lobby?.files;
  if (!reader) throw new Error("This game takes no files.");
  const large = files.find((file) => file.size > MOST_FILE_BYTES);
  if (large) throw new Error(`${large.name} is larger than ${MOST_FILE_MB} MB, which is the most.`);
  return reader.read(files, before);
}
