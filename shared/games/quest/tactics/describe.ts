// The road and a battle with tables as text, for the console and for screen readers.
import { type Battle, breedOf, isStanding, type Party } from "../party.ts";
import { pollOf } from "../poll.ts";
import type { Road } from "../road.ts";
import { monsterName, percent } from "../words.ts";
import { isAimed, monsterOrder } from "./orders.ts";
import { figureName, marksText, moveText, stopName } from "./words.ts";

export function describeRoad(party: Party): string[] {
  const { legs, path } = party.road as Road;
  const ahead = legs
    .slice(path.length)
    .map((stops) => stops.map((stop) => stopName(party, stop)).join(" or "));
  const poll = pollOf(party);
  return [
    ...(ahead.length > 0 ? [`The road ahead: ${ahead.join("; ")}.`] : []),
    ...(poll ? [`${poll.title}${poll.text && `: ${poll.text}`}`] : []),
    ...(poll?.options ?? []).map(({ name, detail }) => `- ${name}: ${detail}`),
  ];
}

export function describeBattle(party: Party): string[] {
  const { monsters, intents = [] } = party.battle as Battle;
  return monsters.flatMap((monster, index) => {
    const [name, intent] = [monsterName(party, monster), intents[index]];
    if (!intent || !isStanding(monster)) return [`${name}: ${monster.marks?.vanish ? "gone" : "fallen"}`];
    const stats = [
      `health ${monster.health}/${monster.maxHealth}`,
      `defence ${percent(monster.defence)}`,
      `dodge ${percent(monster.dodge)}`,
      ...marksText(monster.marks),
    ];
    const order = monsterOrder(party, index, intent);
    const target = isAimed(order.aim) ? ` on ${figureName(party, order.on)}` : "";
    return [
      `${name}: ${stats.join(", ")}. ${breedOf(party, monster)?.trick}`,
      `- Intends ${order.name}${target}. ${moveText(order)}.`,
    ];
  });
}
