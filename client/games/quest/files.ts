import { decodeText } from "../../../shared/index.ts";
import { roleOf } from "../../../shared/games/quest/pack/file-names.ts";

type Upload = { pack?: { files: Record<string, string> } };

const keyOfRole = (name: string): string => JSON.stringify(roleOf(name));

/**
 * The host reads the tables, since it holds the pack that fills in for missing ones. The last upload's files
 * stay, but for those whose place a new one takes.
 */
export async function settingsFrom(files: File[], before: Upload = {}): Promise<Upload> {
  const roles = files.map(({ name }) => keyOfRole(name));
  const kept = Object.entries(before.pack?.files ?? {}).filter(
    ([name]) => roleOf(name) && !roles.includes(keyOfRole(name)),
  );
  const texts = await Promise.all(
    files.map(async (file) => [file.name, decodeText(new Uint8Array(await file.arrayBuffer()))]),
  );
  return { pack: { files: Object.fromEntries([...kept, ...texts]) as Record<string, string> } };
}
