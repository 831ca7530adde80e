import type { Random, Seat } from "../../../index.ts";
import type { Choice, QuestAction } from "../actions.ts";
import { CLASSES } from "../classes.ts";
import {
  heroAt,
  heroesOf,
  isOnMarket,
  isStanding,
  type Party,
  seatsWithoutHero,
  siteHere,
  standing,
} from "../party.ts";
import { whyNotChoose } from "../rules/choices.ts";
import { whyNotBuy } from "../rules/goods.ts";
import { beside, BLOCKED, DIRECTION_NAMES, groundAt } from "../squares.ts";
import { pollOf } from "../poll.ts";
import { optionsOf, skillsOnOffer } from "../tactics/options.ts";
import { recruitAs } from "./bot.ts";

/** The yardstick for the bots: a kind of move at random, then one legal move of that kind. It never quits. */
export function playAtRandom(party: Party, seat: Seat, random: Random): QuestAction | null {
  if (party.stage === "muster") {
    return seatsWithoutHero(party).includes(seat)
      ? recruitAs(party, random.pick(CLASSES), random)
      : { type: "begin" };
  }
  const [hero] = heroesOf(party, seat);
  if (hero === undefined) return null;
  const holder = heroAt(party, hero);
  const pick = <T>(kinds: T[][]): T | null => {
    const open = kinds.filter((moves) => moves.length > 0);
    return open.length === 0 ? null : random.pick(random.pick(open));
  };

  if (party.battle) {
    if (party.battle.choices[hero] || !isStanding(holder)) return null;
    const targets = standing(party.battle.monsters);
    const kinds: Choice[][] = [
      targets.map((target) => ({ do: "attack", target })),
      targets.flatMap((target) => holder.owned.map((item): Choice => ({ do: "cast", item, target }))),
      holder.owned.flatMap((item): Choice[] => [
        { do: "drink", item },
        { do: "equip", item, swap: true },
      ]),
      optionsOf(party, hero).flatMap(({ choices }) =>
        choices.map(({ choice }) => choice).filter((choice) => choice.do === "skill"),
      ),
      [{ do: "guard" }, { do: "flee" }],
    ];
    const choice = pick(kinds.map((choices) => choices.filter((each) => !whyNotChoose(party, holder, each))));
    return { type: "choose", hero, round: party.round, choice };
  }

  const poll = pollOf(party);
  const votes = (poll?.options ?? []).flatMap(({ whyNot }, option): QuestAction[] =>
    poll && !whyNot ? [{ type: "vote", poll: poll.id, option }] : [],
  );
  const leads = party.guide === seat && !poll;
  const directions = DIRECTION_NAMES.filter(
    (way) => leads && groundAt(party.land.rows, beside(party.at, way)) !== BLOCKED,
  );
  const wares = [...party.goods.keys()].filter(
    (item) => isOnMarket(party) && !whyNotBuy(party, holder, item),
  );
  return pick<QuestAction>([
    votes,
    skillsOnOffer(party, holder).map((skill) => ({ type: "learn", hero, skill })),
    directions.map((direction) => ({ type: "move", direction })),
    leads && siteHere(party) ? [{ type: "visit" }] : [],
    wares.map((item) => ({ type: "buy", hero, item })),
    isOnMarket(party) ? holder.owned.map((item) => ({ type: "sell", hero, item })) : [],
    holder.owned.map((item) =>
      party.goods[item]?.kind === "potion"
        ? { type: "drink", hero, item }
        : { type: "equip", hero, item, swap: true },
    ),
  ]);
}
