import { join } from "node:path";
import { parse } from "../../../shared/core/parse.ts";
import type { QuestAction } from "../../../shared/games/quest/actions.ts";
import { CLASSES } from "../../../shared/games/quest/classes.ts";
import { questConfig } from "../../../shared/games/quest/config.ts";
import { describeParty, mapText } from "../../../shared/games/quest/describe.ts";
import { FAVOURED } from "../../../shared/games/quest/formulas.ts";
import { MOST_HEROES, standing } from "../../../shared/games/quest/party.ts";
import { CLASS_NAMES } from "../../../shared/games/quest/words.ts";
import { loadPack, shippedPack } from "./pack-folder.ts";
import { menu } from "../../base/terminal/menu.ts";
import { printLines, warn } from "../../base/terminal/output.ts";
import { type Ask, askUntil, converse } from "../../base/terminal/prompt.ts";
import { Menus, type Wish } from "./menus.ts";
import { SavedQuest } from "./saved-quest.ts";
import { askSkill } from "./table-menus.ts";

export interface QuestFlags {
  mode: string;
  seed?: string;
  pack?: string;
  data: string;
}

export async function playQuest({ mode, seed, pack: folder, data }: QuestFlags): Promise<void> {
  const pack = folder === undefined ? shippedPack() : loadPack(folder);
  const config = parse(questConfig, { mode, seed, pack }, "");
  pack.warnings.forEach(warn);
  const path = join(data, "quest.json");
  const earlier = await SavedQuest.open(path);

  await converse(async (ask) => {
    const canGoOn = earlier && earlier.party.end === null && earlier.party.heroes.length > 0;
    const names = earlier?.party.heroes.map((hero) => hero.name).join(", ");
    const starts = [
      { name: "Continue", note: names, value: earlier },
      { name: "New quest", value: null },
    ];
    const saved =
      (canGoOn && (await menu(ask, "A quest is under way.", starts, false))) ||
      (await SavedQuest.start(path, config));
    if (saved.party.stage !== "muster") await printLines(["", ...describeParty(saved.party).split("\n")]);

    while (saved.party.end === null) {
      const wish = await nextWish(ask, saved);
      if (wish === "quit") return printLines([`Saved in ${path}. Run this again to go on.`]);
      if (wish) await play(saved, wish);
    }
    await printLines(["", ...describeParty(saved.party).split("\n")]);
  });
}

async function nextWish(ask: Ask, { party }: SavedQuest): Promise<Wish> {
  const { battle, heroes } = party;
  if (battle)
    return new Menus(ask, party).battle(standing(heroes).find((hero) => !battle.choices[hero]) ?? 0);
  if (party.stage === "travel") return (await askSkill(ask, party)) ?? new Menus(ask, party).travel();

  const classes = CLASSES.map((value) => ({
    name: CLASS_NAMES[value],
    note: FAVOURED[value].join(", "),
    value,
  }));
  const ready = heroes.length > 0 ? [{ name: "Set out", value: null }] : [];
  const chosen =
    heroes.length < MOST_HEROES &&
    (await menu(ask, `Hero ${heroes.length + 1} of up to ${MOST_HEROES}:`, [...classes, ...ready], false));
  return chosen
    ? { type: "recruit", class: chosen, name: await askUntil(ask, "Name> ", (name) => name || undefined) }
    : { type: "begin" };
}

async function play(saved: SavedQuest, action: QuestAction): Promise<void> {
  const { party } = saved;
  const [logged, round] = [party.logged, party.round];
  const rejection = await saved.play(action);
  if (rejection) return printLines([rejection.message]);
  await printLines(party.log.slice(Math.max(0, party.log.length - (party.logged - logged))));
  if (party.battle && party.round !== round) await printLines(["", ...describeParty(party).split("\n")]);
  else if (party.stage === "travel" && ["begin", "move", "visit", "vote", "choose"].includes(action.type)) {
    await printLines(["", ...(party.road ? describeParty : mapText)(party).split("\n")]);
  }
}
