import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { isAway, isBotSeat, sideOf, sideOfSeat } from "../../../shared/games/quest/party.ts";
import { seatStyle } from "../../index.ts";
import { HeroSheet } from "./hero-sheet.tsx";
import { Bar, Portrait, Rubles } from "./parts.tsx";
import type { Table } from "./table.ts";

export function PartyCards(table: Table): JSX.Element {
  const { party, seat, own } = table;
  const side = sideOfSeat(party, seat);
  const [opened, setOpened] = useState<number | null>(null);
  return (
    <section class="party" aria-label="The party">
      {party.heroes.map((hero, i) => {
        if (side !== null && sideOf(party, i) !== side) return null;
        const holder = isAway(party, hero.seat)
          ? "bot covers"
          : isBotSeat(party, hero.seat)
            ? "bot"
            : own.includes(i)
              ? "you"
              : "";
        const isSecret = party.arena && side === null;
        return (
          <button
            key={i}
            type="button"
            class="hero-card"
            style={seatStyle(hero.seat)}
            title="Stats and inventory"
            onClick={() => setOpened(i)}
          >
            <Portrait look={hero.class} />
            <span class="name">
              <bdi class="seat-name">{hero.name}</bdi>
              <small class="soft">
                Lv {hero.level} {holder}
              </small>
            </span>
            <Bar kind="health" now={hero.health} most={hero.maxHealth} />
            <Bar kind="mana" now={hero.mana} most={hero.maxMana} />
            <small class="doing soft">
              {party.browsing.includes(hero.seat) ? "Shopping…" : !isSecret && <Rubles count={hero.rubles} />}
            </small>
          </button>
        );
      })}
      {opened !== null && party.heroes[opened] && (
        <HeroSheet {...table} hero={opened} close={() => setOpened(null)} />
      )}
    </section>
  );
}
