// Choosing in battle: a card here, then a figure in the picture.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Choice } from "../../../../shared/games/quest/actions.ts";
import { type Battle, goodAt, heroAt, type Party, standing } from "../../../../shared/games/quest/party.ts";
import { whyNotChoose } from "../../../../shared/games/quest/rules/choices.ts";
import { forecast } from "../../../../shared/games/quest/tactics/forecast.ts";
import { COMBOS, figureName } from "../../../../shared/games/quest/tactics/words.ts";
import { intentOf, listed, omenText } from "../../../../shared/games/quest/words.ts";
import { Dialog, useKeys } from "../../../index.ts";
import { GuideButton } from "../guide.tsx";
import { glyphOf } from "../looks.ts";
import { EffectGlyphs, Glyph, HeroTabs } from "../parts.tsx";
import type { Table } from "../table.ts";
import type { Card } from "./cards.ts";
import type { Orders, Plan } from "./use-plan.ts";

export function Hand({ table, plan }: { table: Table; plan: Plan }): JSX.Element {
  const { party, orders, isSuggesting } = plan;
  const [isMoreOpen, setMoreOpen] = useState(false);
  const suggest = (): void => {
    plan.setSuggesting(!isSuggesting);
    focusTarget();
  };
  useKeys(orders && party.tables ? { s: suggest } : {});
  return (
    <div class="hand">
      <div class="whose">
        {orders && (
          <HeroTabs party={party} heroes={orders.heroes} chosen={orders.hero} choose={orders.pickHero} />
        )}
        <p class="prompt-line" role="status">
          <bdi>{statusOf(table, plan)}</bdi>
        </p>
      </div>
      <div class="asides">
        {orders && party.tables && (
          <button type="button" aria-pressed={isSuggesting} aria-keyshortcuts="S" onClick={suggest}>
            <Glyph name="flag" /> <span>Suggest</span>
          </button>
        )}
        {table.seat !== null && (
          <button type="button" onClick={() => setMoreOpen(true)}>
            More
          </button>
        )}
      </div>
      <p class="card-text" aria-live="polite">
        <bdi>{noteOf(plan)}</bdi>
      </p>
      {orders && <Cards orders={orders} isPicking={!isSuggesting} />}
      {isMoreOpen && <More table={table} orders={orders} close={() => setMoreOpen(false)} />}
    </div>
  );
}

/** Once the picture has the picked card's targets. */
function focusTarget(): void {
  setTimeout(() => document.querySelector<HTMLElement>(".quest .target")?.focus({ preventScroll: true }));
}

function statusOf({ own }: Table, { party, orders, isSuggesting }: Plan): string {
  const { choices, decided = [] } = party.battle as Battle;
  if (orders && isSuggesting) return "Pick a figure to suggest it.";
  if (orders && !orders.chosen) return `Pick a target for ${heroAt(party, orders.hero).name}.`;
  const awaited = standing(party.heroes).filter((hero) => !choices[hero] && !decided.includes(hero));
  const names = listed(awaited.map((hero) => heroAt(party, hero).name));
  if (!orders && own.length > 0)
    return isSuggesting
      ? "Fainted. You can still suggest a target."
      : "Fainted heroes get up when the battle ends.";
  return names && `Waiting for ${names}.${orders ? " You can still change." : ""}`;
}

function comboText(party: Party): string | undefined {
  const found = party.tables && forecast(party).combos.find(({ combo }) => combo !== "cover");
  if (!found) return undefined;
  const [first, second] = [figureName(party, found.with), figureName(party, found.by)];
  const { name, text } = COMBOS[found.combo];
  return `${name}! ${first === second ? first : `${first} and ${second}`}. ${text}`;
}

function noteOf({ party, tried, orders }: Plan): string | undefined {
  const omen = party.battle?.omen;
  if (omen) return omenText(party, omen);
  const isSettled =
    !orders || tried !== party || orders.card.plays.some(({ choice }) => isSame(choice, orders.chosen));
  return (isSettled && comboText(tried)) || (orders ? cardText(orders) : undefined);
}

/** The tabs of several heroes stand where the prompt would. */
function cardText({ card, heroes, chosen }: Orders): string {
  const prompt = heroes.length > 1 && !chosen ? "Pick a target. " : "";
  return `${prompt}${card.name}: ${card.text}.`;
}

const isSame = (a: Choice, b: Choice | null): boolean => JSON.stringify(a) === JSON.stringify(b);

function Cards({ orders, isPicking }: { orders: Orders; isPicking: boolean }): JSX.Element {
  const guards = (card: Card): Choice | undefined =>
    card.plays.find(({ choice }) => choice.do === "guard")?.choice;
  const play = (card: Card, isByKey: boolean): void => {
    const guard = guards(card);
    if (!card.isAffordable) return;
    if (guard) return orders.give(guard);
    orders.pickCard(card);
    if (isByKey) focusTarget();
  };
  useKeys(Object.fromEntries(orders.cards.slice(0, 9).map((card, i) => [i + 1, () => play(card, true)])));
  return (
    <div class="cards" role="group" aria-label="Cards" data-many={orders.cards.length > 6 || undefined}>
      {orders.cards.map((card, i) => (
        <button
          key={card.key}
          type="button"
          class="move"
          title={card.text}
          aria-label={`${card.name}${card.mana > 0 ? `, ${card.mana} mana` : ""}`}
          aria-keyshortcuts={i < 9 ? String(i + 1) : undefined}
          aria-pressed={guards(card) ? orders.chosen?.do === "guard" : isPicking && card === orders.card}
          disabled={!card.isAffordable}
          onClick={({ detail }) => play(card, detail === 0)}
          onPointerEnter={({ pointerType }) => pointerType === "mouse" && orders.tryOut(guards(card) ?? null)}
          onPointerLeave={() => orders.tryOut(null)}
        >
          <bdi>{card.name}</bdi>
          <span class="how">
            <EffectGlyphs effects={card.effects} />
            {card.mana > 0 && <span class="cost">{card.mana}</span>}
          </span>
          <small>{card.text}</small>
        </button>
      ))}
    </div>
  );
}

/** What is seldom done with a turn. */
function More({
  table,
  orders,
  close,
}: {
  table: Table;
  orders: Orders | null;
  close: () => void;
}): JSX.Element {
  const { party } = table;
  const hero = orders && heroAt(party, orders.hero);
  const choices: [Choice, string][] = [
    ...(hero?.owned ?? []).flatMap((item): [Choice, string][] => [
      [{ do: "drink", item }, glyphOf(goodAt(party, item))],
      [{ do: "equip", item, swap: true }, glyphOf(goodAt(party, item))],
    ]),
    [{ do: "flee" }, "flee"],
  ];
  const give = (choice: Choice): void => {
    orders?.give(choice);
    close();
  };
  return (
    <Dialog title="Instead" onClose={close}>
      {choices
        .filter(([choice]) => hero && !whyNotChoose(party, hero, choice))
        .map(([choice, glyph]) => (
          <button key={JSON.stringify(choice)} type="button" onClick={() => give(choice)}>
            <Glyph name={glyph} /> <bdi>{intentOf(party, choice)}</bdi>
          </button>
        ))}
      <GuideButton {...table} />
      <small class="soft">
        All choose at once, then the round plays out. A figure's name opens all about it, and costs no turn.
      </small>
      {party.tables &&
        Object.values(COMBOS).map(({ name, text }) => (
          <small key={name}>
            <strong class="warnings">{name}.</strong> {text}
          </small>
        ))}
    </Dialog>
  );
}
