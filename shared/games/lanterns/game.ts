import { Arena, clockText, counted, defineRealtime, type Feat } from "../../index.ts";
import { botWith, type Memory, TEMPERS } from "./bot.ts";
import { lanternsChoice, lanternsConfig, lanternsInput, TEAMS, USUAL_MINUTES } from "./config.ts";
import { move } from "./move.ts";
import { TICK_RATE } from "./numbers.ts";
import { leave, outcome, placesIn, scoreOf, step } from "./rules.ts";
import { type NightView, reveal, view, wholeView } from "./sight.ts";
import { type Bearer, type Night, nightfall } from "./state.ts";

/** Long enough to walk across an arena and bring a load home. */
const WATCH_DELAY_MS = 10_000;

function feats({ entrants, arena }: Night): Feat[] {
  const stayed = entrants.filter(({ hasLeft }) => !hasLeft);
  const best = Math.max(...stayed.map((entrant) => scoreOf(entrants, entrant)));
  const winners = stayed.filter((entrant) => scoreOf(entrants, entrant) === best);
  const wins = winners.length === stayed.length ? [] : winners;
  return [
    ...wins.map(({ seat }): Feat => ({ board: "Wins", measure: "wins", seats: [seat], value: 1 })),
    ...stayed
      .filter(({ points }) => points > 0)
      .map(({ seat, points }): Feat => ({
        board: `Points, ${arena}`,
        measure: "points",
        seats: [seat],
        value: points,
      })),
  ];
}

function describe({ ticksLeft, entrants, me }: NightView): string {
  const scores = entrants.map(({ seat, points }) => `Player ${seat + 1} has ${points}.`);
  const own = me ? [`You carry ${counted(me.carried, "firefly", "fireflies")}.`] : [];
  return [`${clockText((ticksLeft * 1000) / TICK_RATE)} until dawn.`, ...own, ...scores].join(" ");
}

/** The rules of Lanterns. */
export const lanterns = defineRealtime({
  id: "lanterns",
  title: "Lanterns",
  blurb: "Carry fireflies home through the dark. The more you hold, the further you are seen.",
  config: lanternsConfig,
  choice: lanternsChoice,
  arenaMark: "hearth",
  publicConfig: ({ mode, arena, minutes }) => ({ mode, arena, minutes }),
  summary: ({ mode, arena, minutes }) =>
    [
      arena,
      ...(mode === "teams" ? ["teams"] : []),
      ...(minutes === USUAL_MINUTES ? [] : [counted(minutes, "minute")]),
    ].join(", "),
  seats: () => ({ min: 2, max: 8, joinLate: false }),
  cannotStart(choices, { mode }) {
    const crowded = TEAMS.find((team) => choices.every((choice) => choice.team === team));
    return mode === "teams" && crowded
      ? `Everybody has chosen ${crowded}. Somebody must change sides.`
      : null;
  },
  isContest: () => true,

  tickRate: TICK_RATE,
  input: lanternsInput,
  initial: (config, players, random) => nightfall(config, players, random()),
  step,
  past: placesIn,
  leave,
  outcome,
  feats,

  screen: true,
  view,
  reveal,
  wholeView: (night) => wholeView(night),
  watchDelayMs: WATCH_DELAY_MS,
  describe,
  predict: {
    figure: ({ me }: NightView): Bearer | null => me,
    move: (me, input, { plan }) => move(me, input, Arena.of(plan)),
  },
  bot: (seen, seat, strength, random, memory: Partial<Memory>) =>
    botWith(TEMPERS[strength], seen, seat, random, memory),
});
