// Choosing in battle: what to do, then at whom.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Choice } from "../../../shared/games/quest/actions.ts";
import { monsterStats } from "../../../shared/games/quest/describe.ts";
import { attackDamage, hitChance, spellDamage } from "../../../shared/games/quest/formulas.ts";
import type { GoodOf } from "../../../shared/games/quest/pack/pack.ts";
import {
  type Battle,
  goodAt,
  heroAt,
  isBotSeat,
  isStanding,
  itemsOf,
  monsterAt,
  standing,
} from "../../../shared/games/quest/party.ts";
import { whyNotChoose } from "../../../shared/games/quest/rules/choices.ts";
import { effectOf, intentOf, KIND_NAMES, omenText, percent } from "../../../shared/games/quest/words.ts";
import { useTicks } from "../../index.ts";
import { Glyph, glyphOf, HeroTabs, Portrait } from "./parts.tsx";
import { GuideDialog } from "./road.tsx";
import type { Table } from "./table.ts";

export interface Orders {
  hero: number;
  /** The spell that is picked, or `null` for the weapon. */
  spell: number | null;
  chosen: Choice | null;
  pickHero: (hero: number) => void;
  pickSpell: (item: number | null) => void;
  give: (choice: Choice) => void;
  aimAt: (target: number) => Choice;
}

/** The orders being given, or `null` when the player has nobody to give them to. */
export function useOrders({ party, own, act }: Table): Orders | null {
  const [picked, setPicked] = useState({ round: -1, hero: 0 });
  const [spells, setSpells] = useState<Record<number, number | null>>({});
  const [sent, setSent] = useState<{ round: number; choices: Record<number, Choice | null> }>({
    round: -1,
    choices: {},
  });
  const { battle, round } = party;
  const able = own.filter((index) => isStanding(heroAt(party, index)));
  if (!battle || able.length === 0) return null;

  const mine = sent.round === round ? sent.choices : {};
  const choiceOf = (index: number): Choice | null => mine[index] ?? battle.choices[index] ?? null;
  const hero =
    picked.round === round && able.includes(picked.hero)
      ? picked.hero
      : (able.find((index) => !choiceOf(index)) ?? (able.at(-1) as number));
  const wanted = spells[hero] ?? null;
  const [anyone = 0] = standing(battle.monsters);
  const spell =
    wanted !== null && !whyNotChoose(party, heroAt(party, hero), { do: "cast", item: wanted, target: anyone })
      ? wanted
      : null;

  return {
    hero,
    spell,
    chosen: choiceOf(hero),
    pickHero: (index) => setPicked({ round, hero: index }),
    pickSpell: (item) => setSpells({ ...spells, [hero]: item }),
    aimAt: (target) => (spell === null ? { do: "attack", target } : { do: "cast", item: spell, target }),
    give(choice) {
      setSent({ round, choices: { ...mine, [hero]: choice } });
      setPicked({ round: -1, hero });
      void act({ type: "choose", hero, round, choice }).then(
        (isTaken) => isTaken || setSent({ round: -1, choices: {} }),
      );
    },
  };
}

export function BattlePanel({ orders, ...table }: Table & { orders: Orders | null }): JSX.Element {
  const { party, seat, own } = table;
  const battle = party.battle as Battle;
  const [isQuitting, setIsQuitting] = useState(false);
  const able = own.filter((index) => isStanding(heroAt(party, index)));
  const awaited = standing(party.heroes).filter((index) => !battle.choices[index] && index !== orders?.hero);
  return (
    <>
      <div class="row round">
        <h2>Round {battle.rounds}</h2>
        {orders && <HeroTabs party={party} heroes={able} chosen={orders.hero} choose={orders.pickHero} />}
        {battle.due !== null && <Timer {...table} due={battle.due} />}
      </div>
      {battle.omen && <p class="omen">{omenText(party, battle.omen)}</p>}
      {orders && able.some((index) => itemsOf(party, heroAt(party, index).owned, "spell").length > 0) && (
        // Each hero's row has its place here, so that the targets stay where they are from one hero to the next.
        <div class="means">
          {able.map((index) => (
            <Means key={index} party={party} orders={orders} index={index} />
          ))}
        </div>
      )}
      {orders && <Choices {...table} orders={orders} />}
      <p class="soft" role="status">
        <bdi>
          {orders && !orders.chosen
            ? `Pick a target for ${heroAt(party, orders.hero).name}.`
            : awaited.length > 0 &&
              `Waiting for ${awaited.map((index) => heroAt(party, index).name).join(" and ")}.${orders ? " You can still change your mind." : ""}`}
        </bdi>
      </p>
      {orders && party.tally.victories + party.tally.defeats === 0 && (
        <small class="soft">
          All choose at once, then the round plays out. A target shows your damage and your chance to hit.
          Green bars are health, and blue are mana for spells.
        </small>
      )}
      {own.length > 0 && !orders && <p class="omen">Fainted heroes get up when the battle ends.</p>}
      {seat !== null && (party.guide === seat || isBotSeat(party, party.guide)) && (
        <button type="button" class="quiet" onClick={() => setIsQuitting(true)}>
          Change the guide, or quit
        </button>
      )}
      {isQuitting && <GuideDialog {...table} close={() => setIsQuitting(false)} />}
    </>
  );
}

function Timer({ session, due }: Table & { due: number }): JSX.Element {
  useTicks(250);
  return <strong role="timer">{Math.max(0, Math.ceil((due - session.now()) / 1000))} s</strong>;
}

function Means({
  party,
  orders,
  index,
}: Pick<Table, "party"> & { orders: Orders; index: number }): JSX.Element {
  const hero = heroAt(party, index);
  return (
    <div
      class={index === orders.hero ? "chips" : "chips other-hero"}
      role="group"
      aria-label="Weapon or spell"
    >
      <button type="button" aria-pressed={orders.spell === null} onClick={() => orders.pickSpell(null)}>
        <Glyph name={itemsOf(party, hero.equipped, "weapon").length > 0 ? "weapon" : "fists"} /> Attack
      </button>
      {itemsOf(party, hero.owned, "spell").map((item) => {
        const good = goodAt(party, item) as GoodOf<"spell">;
        return (
          <button
            key={item}
            type="button"
            title={effectOf(good)}
            aria-pressed={orders.spell === item}
            disabled={hero.mana < good.mana}
            onClick={() => orders.pickSpell(item)}
          >
            <Glyph name={good.element} /> <bdi>{good.name}</bdi> <small>{good.mana}</small>
          </button>
        );
      })}
    </div>
  );
}

function Choices({ party, orders }: Table & { orders: Orders }): JSX.Element {
  const { spell, chosen } = orders;
  const hero = heroAt(party, orders.hero);
  const targets = standing((party.battle as Battle).monsters);
  const isChosen = (choice: Choice): boolean => JSON.stringify(choice) === JSON.stringify(chosen);
  const castable = spell === null ? null : (goodAt(party, spell) as GoodOf<"spell">);
  const others: [Choice, string][] = [
    [{ do: "guard" }, "guard"],
    [{ do: "flee" }, "flee"],
    ...hero.owned.flatMap((item): [Choice, string][] => [
      [{ do: "drink", item }, glyphOf(goodAt(party, item))],
      [{ do: "equip", item, swap: true }, glyphOf(goodAt(party, item))],
    ]),
  ];

  return (
    <>
      <div class="stack targets" role="group" aria-label="Targets">
        {targets.map((target) => {
          const [monster, choice] = [monsterAt(party, target), orders.aimAt(target)];
          const damage = castable
            ? `${spellDamage(hero, castable, 0)}–${spellDamage(hero, castable, party.numbers.spell_spread)}`
            : attackDamage(party, hero, monster);
          return (
            <button
              key={target}
              type="button"
              class="target"
              data-first
              aria-pressed={isChosen(choice)}
              onClick={() => orders.give(choice)}
            >
              <Portrait name={monster.kind} />
              <span class="grow">
                <bdi>{castable ? intentOf(party, choice) : `Attack ${KIND_NAMES[monster.kind]}`}</bdi>
                <small>{monsterStats(monster)}</small>
              </span>
              <span class="odds">
                {damage}
                <small>{percent(hitChance(party, monster))} hit</small>
              </span>
            </button>
          );
        })}
      </div>
      <div class="chips" role="group" aria-label="Instead">
        {others
          .filter(([choice]) => !whyNotChoose(party, hero, choice))
          .map(([choice, glyph]) => (
            <button
              key={JSON.stringify(choice)}
              type="button"
              aria-pressed={isChosen(choice)}
              onClick={() => orders.give(choice)}
            >
              <Glyph name={glyph} /> <bdi>{intentOf(party, choice)}</bdi>
            </button>
          ))}
      </div>
    </>
  );
}
