import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { isAway, isBotSeat, isStanding } from "../../../shared/games/quest/party.ts";
import { intentOf } from "../../../shared/games/quest/words.ts";
import { seatStyle } from "../../index.ts";
import { HeroSheet } from "./hero-sheet.tsx";
import { Bar, Portrait, Rubles } from "./parts.tsx";
import type { Table } from "./table.ts";

export function PartyCards(table: Table): JSX.Element {
  const { party, own } = table;
  const [opened, setOpened] = useState<number | null>(null);
  return (
    <section class="party" aria-label="The party">
      {party.heroes.map((hero, i) => {
        const choice = party.battle?.choices[i];
        const holder = isAway(party, hero.seat)
          ? "bot covers"
          : isBotSeat(party, hero.seat)
            ? "bot"
            : own.includes(i)
              ? "you"
              : "";
        const doing = !isStanding(hero) ? "Fainted" : choice ? `✓ ${intentOf(party, choice)}` : "Choosing…";
        return (
          <button
            key={i}
            type="button"
            class="hero-card"
            style={seatStyle(hero.seat)}
            title="Stats and inventory"
            onClick={() => setOpened(i)}
          >
            <Portrait name={hero.class} />
            <span class="name">
              <bdi class="seat-name">{hero.name}</bdi>
              <small class="soft">
                Lv {hero.level} {holder}
              </small>
            </span>
            <Bar kind="health" now={hero.health} most={hero.maxHealth} />
            <Bar kind="mana" now={hero.mana} most={hero.maxMana} />
            <small class={choice ? "doing better" : "doing soft"}>
              {party.battle ? (
                doing
              ) : party.browsing.includes(hero.seat) ? (
                "Shopping…"
              ) : (
                <Rubles count={hero.rubles} />
              )}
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
