import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { salePrice } from "../../../shared/games/quest/formulas.ts";
import { goodAt, heroAt, itemsOf } from "../../../shared/games/quest/party.ts";
import { inTheWay, waresOf, whyNotBuy } from "../../../shared/games/quest/rules/goods.ts";
import { ConfirmButton } from "../../index.ts";
import { Rivals } from "./arena.tsx";
import { GoodRow, UseButton } from "./good-row.tsx";
import { HeroTabs, Rubles } from "./parts.tsx";
import type { Table } from "./table.ts";

const STALLS = { weapon: "Arms", armor: "Armor", spell: "Spells", potion: "Potions", sell: "Sell" } as const;

export function Market({ done, ...table }: Table & { done: () => void }): JSX.Element {
  const { party, own, act } = table;
  const [chosen, setChosen] = useState(0);
  const [stall, setStall] = useState<keyof typeof STALLS>("weapon");
  const hero = own.includes(chosen) ? chosen : (own[0] as number);
  const holder = heroAt(party, hero);
  /** What has been sold keeps its row until the stall is left, so that no other moves under the finger. */
  const [shelf, setShelf] = useState<number[]>([]);
  const wares =
    stall === "sell"
      ? [...new Set([...shelf, ...holder.owned])]
      : itemsOf(party, waresOf(party, holder), stall);

  /** Gear goes straight on when nothing has to come off for it. */
  const buy = async (item: number): Promise<void> => {
    const isGear = stall === "weapon" || stall === "armor";
    const goesOn = isGear && inTheWay(party, holder.equipped, item).length === 0;
    if ((await act({ type: "buy", hero, item })) && goesOn) await act({ type: "equip", hero, item });
  };

  const sell = (item: number): void => {
    setShelf(wares);
    void act({ type: "sell", hero, item });
  };

  const turnTo = (nextHero: number, nextStall: typeof stall): void => {
    setChosen(nextHero);
    setStall(nextStall);
    setShelf([]);
  };

  const offer = (item: number): JSX.Element => {
    const good = goodAt(party, item);
    if (stall === "sell") {
      if (!holder.owned.includes(item)) return <small class="soft">Sold</small>;
      const question = { title: `Sell ${good.name}?`, text: `${holder.name} has it on.`, yes: "Sell it" };
      return (
        <ConfirmButton
          aria-label={`Sell ${good.name} for ${salePrice(good)}`}
          question={holder.equipped.includes(item) ? question : undefined}
          onConfirm={() => sell(item)}
        >
          <span>
            +<Rubles count={salePrice(good)} />
          </span>
        </ConfirmButton>
      );
    }
    if (holder.owned.includes(item)) {
      return good.kind === "spell" || holder.equipped.includes(item) ? (
        <small class="soft">Yours</small>
      ) : (
        <UseButton table={table} hero={hero} item={item} />
      );
    }
    const no = whyNotBuy(party, holder, item);
    return (
      <button
        type="button"
        disabled={no !== undefined}
        title={no?.message}
        aria-label={`Buy ${good.name} for ${good.price}`}
        onClick={() => void buy(item)}
      >
        <Rubles count={good.price} />
        {no && (
          <small>
            {good.level > holder.level
              ? `Level ${good.level}`
              : `${Math.ceil(good.price - holder.rubles)} short`}
          </small>
        )}
      </button>
    );
  };

  return (
    <>
      <div class="row">
        <h2 class="grow">Market</h2>
        <Rubles count={holder.rubles} />
        <button type="button" class="primary" data-first onClick={done}>
          {party.arena ? "Ready" : "Done"}
        </button>
      </div>
      {party.arena && <Rivals {...table} />}
      {party.tally.steps === 0 && !party.arena && (
        <small class="soft">Monsters lie ahead. Buy a weapon or a spell, then press Done.</small>
      )}
      <HeroTabs party={party} heroes={own} chosen={hero} choose={(other) => turnTo(other, stall)} />
      <div class="tabs" role="group" aria-label="Stalls">
        {Object.entries(STALLS).map(([key, title]) => (
          <button
            key={key}
            type="button"
            aria-pressed={key === stall}
            onClick={() => turnTo(hero, key as typeof stall)}
          >
            {title}
          </button>
        ))}
      </div>
      <ul key={stall} class="wares" tabIndex={0} aria-label={STALLS[stall]}>
        {wares.length === 0 && (
          <li class="empty">
            {stall === "sell" ? "Nothing to sell. Goods fetch half their price." : "None for sale."}
          </li>
        )}
        {wares.map((item) => (
          <GoodRow key={item} party={party} hero={hero} item={item}>
            {offer(item)}
          </GoodRow>
        ))}
      </ul>
    </>
  );
}
