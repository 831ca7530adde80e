import type { JSX } from "preact";
import { heroStats } from "../../../shared/games/quest/describe.ts";
import { goodAt, heroAt, isBotSeat } from "../../../shared/games/quest/party.ts";
import { CLASS_NAMES } from "../../../shared/games/quest/words.ts";
import { Dialog, nameOf } from "../../index.ts";
import { GoodRow, UseButton } from "./good-row.tsx";
import { Portrait, Rubles } from "./parts.tsx";
import type { Table } from "./table.ts";

const GIFT_RUBLES = 25;

/** A hero's stats and goods. Anyone can look, at any time, and it costs no turn. */
export function HeroSheet({
  hero,
  close,
  ...table
}: Table & { hero: number; close: () => void }): JSX.Element {
  const { party, facts, seat, own, act } = table;
  const holder = heroAt(party, hero);
  const isOwn = own.includes(hero) && party.stage !== "over";
  const canUse = isOwn && party.stage === "travel";
  const others =
    canUse && party.mode === "campaign" ? [...party.heroes.keys()].filter((other) => other !== hero) : [];

  const pick = (
    label: string,
    options: [number, string][],
    take: (value: number) => unknown,
  ): JSX.Element | null =>
    options.length === 0 ? null : (
      <select
        aria-label={label}
        value=""
        onChange={({ currentTarget: select }) => {
          take(Number(select.value));
          select.value = "";
        }}
      >
        <option value="" disabled>
          {label}
        </option>
        {options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    );

  return (
    <Dialog title={holder.name} onClose={close}>
      <div class="row">
        <Portrait name={holder.class} />
        <p class="grow">
          Level {holder.level} {CLASS_NAMES[holder.class]}
          <small class="soft">
            <bdi>Played by {isBotSeat(party, holder.seat) ? "a bot" : nameOf(facts, holder.seat)}</bdi>
          </small>
        </p>
        <Rubles count={holder.rubles} />
      </div>
      <dl class="stats">
        {heroStats(party, holder).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <ul aria-label="Inventory">
        {holder.owned.length === 0 && <li class="empty">Nothing but two fists. Markets sell the rest.</li>}
        {holder.owned.map((item) => (
          <GoodRow key={item} party={party} hero={hero} item={item}>
            {canUse && <UseButton table={table} hero={hero} item={item} />}
          </GoodRow>
        ))}
      </ul>
      {others.map((to) => {
        const rubles = Math.min(GIFT_RUBLES, Math.floor(holder.rubles));
        const gifts = holder.owned.map((item): [number, string] => [item, goodAt(party, item).name]);
        if (rubles > 0) gifts.unshift([-1, `${rubles} rubles`]);
        return pick(`Give to ${heroAt(party, to).name}…`, gifts, (item) =>
          act(item < 0 ? { type: "pay", hero, to, rubles } : { type: "give", hero, to, item }),
        );
      })}
      {isOwn &&
        pick(
          "Hand this hero to…",
          party.seats
            .filter((other) => other.seat !== seat)
            .map((other) => [other.seat, nameOf(facts, other.seat)]),
          (to) => act({ type: "hand", hero, seat: to }),
        )}
      {seat !== null && party.stage !== "over" && isBotSeat(party, holder.seat) && (
        <button type="button" onClick={() => void act({ type: "hand", hero, seat })}>
          Take this hero over
        </button>
      )}
    </Dialog>
  );
}
