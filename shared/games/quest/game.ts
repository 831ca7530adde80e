import { counted, defineGame, type Outcome, SPECTATOR } from "../../index.ts";
import { questAction, type QuestAction } from "./actions.ts";
import { eventFor, SIDES, sidesOf, viewFor } from "./arena.ts";
import { bot, botPace } from "./bot/bot.ts";
import { questConfig, type QuestConfig, seatChoice, type SeatChoice } from "./config.ts";
import { describeParty } from "./describe.ts";
import type { PartyEvent, QuestEvent } from "./events.ts";
import { evolveParty } from "./evolve.ts";
import { readMap } from "./pack/read-map.ts";
import { MOST_HEROES, type Party, sideOfSeat } from "./party.ts";
import { standIns } from "./rules/company.ts";
import { decide } from "./rules/decide.ts";
import { evolve, initial, type QuestState } from "./rules/state.ts";
import { SIDE_NAMES } from "./tactics/words.ts";

const MODE_NAMES = { campaign: "Campaign", classic: "Classic", arena: "Arena" };

function outcome({ party: { end, seats, mode, arena }, map }: QuestState): Outcome | null {
  if (!end) return null;
  if (arena) {
    const scores = arena.entrants.map(({ seat, side }) => ({
      seat,
      score: side === end.winner ? 1 : 0,
      team: SIDE_NAMES[side],
    }));
    return { result: end.result, scores, ranked: true };
  }
  return {
    result: end.result,
    scores: seats.map(({ seat }) => ({ seat, score: end.score })),
    ranked: mode === "campaign" && map === null && end.result !== "quit",
  };
}

function cannotStart(choices: SeatChoice[], { mode, heroes = MOST_HEROES }: QuestConfig): string | null {
  if (mode !== "arena") return null;
  const sizes = SIDES.map((side) => sidesOf(choices).filter((each) => each === side).length);
  if (sizes.includes(0)) return "Everybody is on one side. Somebody must change sides.";
  return Math.max(...sizes) > heroes
    ? "A side has more players than heroes. Somebody must change sides."
    : null;
}

/** The rules of Quest. */
export const quest = defineGame<
  QuestConfig,
  QuestState,
  QuestAction,
  QuestEvent,
  Party,
  PartyEvent,
  SeatChoice
>({
  id: "quest",
  title: "Quest",
  blurb: "Make heroes, take the road and fight side by side, or meet another party in the arena.",
  version: 1,
  stateVersion: 1,
  config: questConfig,
  action: questAction,
  choice: seatChoice,
  cannotStart,
  publicConfig: ({ mode, roundSeconds, heroes }) => ({
    mode,
    ...(roundSeconds && { roundSeconds }),
    ...(heroes && { heroes }),
  }),
  summary: ({ mode, pack, map, heroes = MOST_HEROES }) =>
    `${MODE_NAMES[mode]}: ${pack.name} pack${mode === "arena" ? `, ${heroes} a side` : map ? ", own map" : ""}`,
  quickConfig: { mode: "arena", heroes: 2 },
  isContest: ({ mode }) => mode === "arena",
  warnings: ({ pack, map }) => [...pack.warnings, ...(map ? readMap(map.join("\n")).warnings : [])],
  seats: ({ mode, heroes = MOST_HEROES }) =>
    mode === "arena"
      ? { min: 2, max: 2 * heroes, joinLate: false }
      : { min: 1, max: MOST_HEROES, joinLate: true, rejoin: true },
  initial,
  decide,
  evolve,
  audience: ({ mode }, viewer) => (mode === "arena" ? viewer : SPECTATOR),
  view: ({ party }, viewer) => viewFor(party, viewer),
  reveal: (event, { party }, viewer) => (event.type === "charted" ? null : eventFor(party, event, viewer)),
  seesCursor: ({ party }, owner, viewer) =>
    !party.arena || sideOfSeat(party, owner) === sideOfSeat(party, viewer),
  evolveView: evolveParty,
  deadline: ({ party }) => (party.end ? null : (party.battle?.due ?? party.arena?.due ?? null)),
  outcome,
  feats: ({ party: { end, seats, heroes, road } }) =>
    end && end.score > 0 && seats.length > 0
      ? [
          {
            // The road has fewer monsters than a roaming campaign, so their scores do not compare.
            board: `${road ? "Road" : "Campaign"}, ${counted(heroes.length, "hero", "heroes")}`,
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
