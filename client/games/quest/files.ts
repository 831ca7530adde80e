import { decodeText } from "../../../shared/index.ts";

/** The host reads the tables, since it holds the pack that fills in for missing ones. */
export async function settingsFrom(files: File[]): Promise<Record<string, unknown>> {
  const texts = await Promise.all(
    files.map(async (file) => [file.name, decodeText(new Uint8Array(await file.arrayBuffer()))]),
  );
  return { pack: { files: Object.fromEntries(texts) as Record<string, string> } };
}
