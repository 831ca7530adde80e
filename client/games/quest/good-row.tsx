import type { ComponentChildren, JSX } from "preact";
import { goodAt, heroAt, type Party } from "../../../shared/games/quest/party.ts";
import { effectOf } from "../../../shared/games/quest/words.ts";
import { compare } from "./compare.ts";
import { glyphOf } from "./looks.ts";
import { Glyph } from "./parts.tsx";
import type { Table } from "./table.ts";

interface GoodRowProps {
  party: Party;
  hero: number;
  item: number;
  children?: ComponentChildren;
}

export function GoodRow({ party, hero, item, children }: GoodRowProps): JSX.Element {
  const [good, holder] = [goodAt(party, item), heroAt(party, hero)];
  const { text, gain } = compare(party, holder, item);
  return (
    <li class="good row" tabIndex={-1}>
      <Glyph name={glyphOf(good)} />
      <span class="grow">
        <strong>
          <bdi>{good.name}</bdi>
        </strong>
        <small class="soft">{effectOf(good)}</small>
        {holder.equipped.includes(item) ? (
          <small class="better">Equipped</small>
        ) : (
          <small class={gain > 0 ? "better" : "soft"}>{text}</small>
        )}
      </span>
      {children}
    </li>
  );
}

/** The one thing to do with a good that the hero holds, outside battle. */
export function UseButton({
  table: { party, act },
  hero,
  item,
}: {
  table: Table;
  hero: number;
  item: number;
}): JSX.Element | null {
  const { kind, name } = goodAt(party, item);
  if (kind === "spell") return null;
  const type =
    kind === "potion" ? "drink" : heroAt(party, hero).equipped.includes(item) ? "unequip" : "equip";
  const label = { drink: "Drink", unequip: "Put away", equip: "Equip" }[type];
  return (
    <button
      type="button"
      class={type === "unequip" ? "quiet" : "primary"}
      aria-label={`${label} ${name}`}
      onClick={() => void act(type === "equip" ? { type, hero, item, swap: true } : { type, hero, item })}
    >
      {label}
    </button>
  );
}
