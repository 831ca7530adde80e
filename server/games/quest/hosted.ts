// Quest as a host offers it. Rules do no I/O, so what a config names is read into it here.
import { z } from "zod";
import type { Game, Outcome } from "../../../shared/core/game.ts";
import { firstDifference } from "../../../shared/core/json.ts";
import { cleanText } from "../../../shared/core/text.ts";
import { questConfig, type QuestConfig } from "../../../shared/games/quest/config.ts";
import { quest } from "../../../shared/games/quest/game.ts";
import { chooseFiles, shownName } from "../../../shared/games/quest/pack/file-names.ts";
import { type Pack, packSchema } from "../../../shared/games/quest/pack/pack.ts";
import { cutToFit, readPack } from "../../../shared/games/quest/pack/read-pack.ts";
import type { QuestState } from "../../../shared/games/quest/rules/state.ts";
import { shippedPack } from "./pack-folder.ts";

const upload = z.object({
  name: z.string().max(64).default("Uploaded"),
  files: z.record(z.string(), z.string()),
});

function withListOfFiles(pack: Pack, files: string[]): Pack {
  const taken = chooseFiles(files).chosen.map(({ file }) => shownName(file));
  return { ...pack, warnings: cutToFit([`Taken from the upload: ${taken.join(", ")}.`, ...pack.warnings]) };
}

/** A pack is given by its name on this host, as `{files}`, or whole, as a replay holds it. */
function packSetting(packs: Pack[]): z.ZodType<Pack> {
  const names = packs.map(({ name }) => name);
  const resolve = (given: unknown, context: z.RefinementCtx): unknown => {
    const uploaded = upload.safeParse(given).data;
    const reading = uploaded && readPack(cleanText(uploaded.name), uploaded.files, shippedPack());
    const pack = reading
      ? reading.pack && withListOfFiles(reading.pack, Object.keys(uploaded.files))
      : typeof given === "string"
        ? packs.find(({ name }) => name === given)
        : given;
    const reasons = reading?.errors ?? [`This host has no such pack. It has: ${names.join(", ")}.`];
    if (!pack) for (const message of reasons) context.addIssue({ code: "custom", message });
    return pack;
  };
  return z
    .unknown()
    .default(names[0])
    .meta({ title: "Pack", enum: names, upload: "Upload a pack's files", group: "Your own pack or map" })
    .transform(resolve)
    .pipe(packSchema);
}

/** Only the host knows the shipped pack, and a score made with any other compares with nothing. */
function questOutcome(state: QuestState): Outcome | null {
  const outcome = quest.outcome(state);
  if (!outcome?.ranked) return outcome;
  const [{ goods, numbers, tables }, shipped] = [state.party, shippedPack()];
  const difference = firstDifference(
    [goods, numbers, tables ?? null],
    [shipped.goods, shipped.numbers, shipped.tables],
  );
  return { ...outcome, ranked: difference === null };
}

function questWarnings(config: QuestConfig): string[] {
  const { mode, pack, map } = config;
  const hasOwnMap = firstDifference(pack.map, shippedPack().map) !== null;
  if (!hasOwnMap || mode === "arena" || (mode === "classic" && !map)) return quest.warnings(config);
  const unused = map
    ? "The pack's map.txt is not used, since Map is filled in."
    : "A campaign draws its own road, so the pack's map.txt is not used. To play on it, choose Classic.";
  return [unused, ...quest.warnings(config)];
}

/** The first pack is the default. */
export function questWith(packs: Pack[]): Game {
  const config = questConfig.extend({ pack: packSetting([...packs, shippedPack()]) });
  return { ...quest, config, outcome: questOutcome, warnings: questWarnings };
}
