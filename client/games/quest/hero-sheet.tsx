import type { JSX } from "preact";
import type { QuestAction } from "../../../shared/games/quest/actions.ts";
import { heroStats } from "../../../shared/games/quest/describe.ts";
import { goodAt, heroAt, isBotSeat, sideOf, sideOfSeat } from "../../../shared/games/quest/party.ts";
import { CLASS_NAMES } from "../../../shared/games/quest/words.ts";
import { Dialog, nameOf } from "../../index.ts";
import { GoodRow, UseButton } from "./good-row.tsx";
import { Portrait, Rubles } from "./parts.tsx";
import { SkillText } from "./skills.tsx";
import { playerName, type Table } from "./table.ts";

const GIFT_RUBLES = 25;

type Offer = [label: string, action: QuestAction];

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
  const side = sideOf(party, hero);
  const isFriend = sideOfSeat(party, seat) === side;
  const isSecret = party.arena !== undefined && !isFriend;
  const friends = [...party.heroes.keys()].filter((other) => other !== hero && sideOf(party, other) === side);
  const others = canUse && party.mode !== "classic" ? friends : [];

  const giftsTo = (to: number): Offer[] => {
    const rubles = Math.min(GIFT_RUBLES, Math.floor(holder.rubles));
    const goods = holder.owned.map((item): Offer => [
      goodAt(party, item).name,
      { type: "give", hero, to, item },
    ]);
    return rubles > 0 ? [[`${rubles} rubles`, { type: "pay", hero, to, rubles }], ...goods] : goods;
  };
  const heirs = party.seats
    .filter((other) => other.seat !== seat && sideOfSeat(party, other.seat) === side)
    .map((other): Offer => [playerName(table, other.seat), { type: "hand", hero, seat: other.seat }]);

  return (
    <Dialog title={holder.name} onClose={close}>
      <div class="row">
        <Portrait look={holder.class} />
        <p class="grow">
          Level {holder.level} {CLASS_NAMES[holder.class]}
          <small class="soft">
            <bdi>Played by {isBotSeat(party, holder.seat) ? "a bot" : nameOf(facts, holder.seat)}</bdi>
          </small>
        </p>
        {!isSecret && <Rubles count={holder.rubles} />}
      </div>
      <dl class="stats">
        {heroStats(party, holder).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {isSecret && <small class="soft">Only what this hero has been seen to wear or use is shown.</small>}
      {holder.skills?.map((skill) => (
        <p key={skill}>
          <SkillText party={party} hero={holder} skill={skill} />
        </p>
      ))}
      <ul aria-label="Inventory">
        {holder.owned.length === 0 && !isSecret && (
          <li class="empty">Nothing but two fists. Markets sell the rest.</li>
        )}
        {holder.owned.map((item) => (
          <GoodRow key={item} party={party} hero={hero} item={item}>
            {canUse && <UseButton table={table} hero={hero} item={item} />}
          </GoodRow>
        ))}
      </ul>
      {others.map((to) => (
        <Offers key={to} label={`Give to ${heroAt(party, to).name}…`} offers={giftsTo(to)} act={act} />
      ))}
      {isOwn && <Offers label="Hand this hero to…" offers={heirs} act={act} />}
      {isFriend && seat !== null && party.stage !== "over" && isBotSeat(party, holder.seat) && (
        <button type="button" onClick={() => void act({ type: "hand", hero, seat })}>
          Take this hero over
        </button>
      )}
    </Dialog>
  );
}

/** Buttons, and not a list to select from, in which an arrow key would be a choice. */
function Offers({
  label,
  offers,
  act,
}: Pick<Table, "act"> & { label: string; offers: Offer[] }): JSX.Element | null {
  if (offers.length === 0) return null;
  return (
    <details class="offers">
      <summary>
        <bdi>{label}</bdi>
      </summary>
      <div class="chips">
        {offers.map(([text, action]) => (
          <button key={text} type="button" onClick={() => void act(action)}>
            <bdi>{text}</bdi>
          </button>
        ))}
      </div>
    </details>
  );
}
