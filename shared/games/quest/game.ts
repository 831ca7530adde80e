import { counted, defineGame, SPECTATOR } from "../../index.ts";
import { questAction, type QuestAction } from "./actions.ts";
import { bot, botPace } from "./bot/bot.ts";
import { questConfig, type QuestConfig } from "./config.ts";
import { describeParty } from "./describe.ts";
import type { PartyEvent, QuestEvent } from "./events.ts";
import { evolveParty } from "./evolve.ts";
import { readMap } from "./pack/read-map.ts";
import { MOST_HEROES, type Party } from "./party.ts";
import { standIns } from "./rules/company.ts";
import { decide } from "./rules/decide.ts";
import { evolve, initial, type QuestState } from "./rules/state.ts";

export const quest = defineGame<QuestConfig, QuestState, QuestAction, QuestEvent, Party, PartyEvent>({
  id: "quest",
  title: "Quest",
  blurb: "Make heroes, cross the map, and fight side by side. For one to three.",
  version: 1,
  config: questConfig,
  action: questAction,
  publicConfig: ({ mode, roundSeconds }) => (roundSeconds === undefined ? { mode } : { mode, roundSeconds }),
  summary: ({ mode, pack, map }) =>
    `${mode === "campaign" ? "Campaign" : "Classic"}: ${pack.name} pack${map ? ", own map" : ""}`,
  warnings: ({ pack, map }) => [...pack.warnings, ...(map ? readMap(map.join("\n")).warnings : [])],
  seats: () => ({ min: 1, max: MOST_HEROES, joinLate: true, rejoin: true }),
  initial,
  decide,
  evolve,
  audience: () => SPECTATOR,
  view: (state) => state.party,
  reveal: (event) => (event.type === "charted" ? null : event),
  evolveView: evolveParty,
  deadline: ({ party }) => party.battle?.due ?? null,
  outcome: ({ party: { end, seats, mode }, map }) =>
    end && {
      result: end.result,
      scores: seats.map(({ seat }) => ({ seat, score: end.score })),
      ranked: mode === "campaign" && map === null && end.result !== "quit",
    },
  feats: ({ party: { end, seats, heroes } }) =>
    end && end.score > 0 && seats.length > 0
      ? [
          {
            board: `Campaign, ${counted(heroes.length, "hero", "heroes")}`,
            measure: "points",
            seats: seats.map(({ seat }) => seat),
            value: end.score,
          },
        ]
      : [],
  bot,
  botPace,
  standIns: ({ party }) => standIns(party),
  describe: describeParty,
});
