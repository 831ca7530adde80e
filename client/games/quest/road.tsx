import type { JSX } from "preact";
import { publicRandom } from "../../../shared/index.ts";
import { errandOf } from "../../../shared/games/quest/bot/bot.ts";
import {
  fitness,
  heroAt,
  isBotSeat,
  isOnMarket,
  isWayOut,
  type Party,
  siteHere,
} from "../../../shared/games/quest/party.ts";
import { beside, BLOCKED, type Direction, groundAt } from "../../../shared/games/quest/squares.ts";
import { REGION_NAMES, VISITS } from "../../../shared/games/quest/words.ts";
import { GuideButton } from "./guide.tsx";
import { Defeats } from "./parts.tsx";
import { playerName, type Table } from "./table.ts";

const PAD: [Direction, string][] = [
  ["left", "←"],
  ["up", "↑"],
  ["down", "↓"],
  ["right", "→"],
];

function goal({ mode, land }: Party): string {
  if (mode === "classic") return "Roam, fight and grow for as long as you like.";
  return land.sites.some(({ kind }) => kind === "lair")
    ? "Reach the lair and beat the Ash Colossus."
    : "Reach the stone gate. Markets heal the party.";
}

/** The mistakes that cost a new party its defeats. */
function advice({ party, own }: Table): string | null {
  const bare = own
    .map((hero) => heroAt(party, hero))
    .find((hero) => hero.owned.length === 0 && hero.rubles > 0);
  if (bare && isOnMarket(party)) return `${bare.name} has only fists. A weapon or a spell would help.`;
  if (siteHere(party)?.kind === "lair" && fitness(party) < 0.8)
    return "The Colossus is no foe for the wounded. Rest at a market first.";
  return party.mode === "campaign" && fitness(party) <= 0.5
    ? "The party is badly hurt. A market or a healer would mend it."
    : null;
}

interface RoadProps extends Table {
  step: (direction: Direction) => void;
  shop: () => void;
}

export function Road({ step, shop, ...table }: RoadProps): JSX.Element {
  const { party, seat, own, act } = table;
  const site = siteHere(party);
  const leads = party.guide === seat;
  const isBusy = (other: number): boolean =>
    party.browsing.includes(other) ||
    (isOnMarket(party) &&
      isBotSeat(party, other) &&
      errandOf(party, other, publicRandom(table.facts.commitment, 0, "errand")) !== null);
  const shoppers = party.seats
    .filter((other) => other.seat !== seat && isBusy(other.seat))
    .map((other) => playerName(table, other.seat));

  return (
    <>
      <div>
        <h2>{party.mode === "campaign" ? REGION_NAMES[party.land.region] : "On the road"}</h2>
        <small class="soft">{goal(party)}</small>
        <Defeats party={party} />
      </div>
      {advice(table) && <p class="omen">{advice(table)}</p>}
      {site && (
        <button
          type="button"
          class="primary"
          data-first={!isWayOut(site) || undefined}
          disabled={seat === null || (isWayOut(site) && !leads)}
          onClick={() => void act({ type: "visit" })}
        >
          {VISITS[site.kind]}
        </button>
      )}
      {isOnMarket(party) && own.length > 0 && (
        <button type="button" onClick={shop}>
          Shop at the market
        </button>
      )}
      {leads && (
        <div class="tabs pad" role="group" aria-label="Move the party" data-repeats>
          {PAD.map(([direction, arrow]) => (
            <button
              key={direction}
              type="button"
              aria-label={`Move ${direction}`}
              disabled={groundAt(party.land.rows, beside(party.at, direction)) === BLOCKED}
              onClick={() => step(direction)}
            >
              {arrow}
            </button>
          ))}
        </div>
      )}
      <p class={leads && shoppers.length > 0 ? "warnings" : "soft"} role="status">
        <bdi>
          {!leads &&
            `${playerName(table, party.guide)} guides the party.${seat === null ? "" : " Pick a square to point at it."}`}
          {leads &&
            (shoppers.length > 0
              ? `Still shopping: ${shoppers.join(", ")}.`
              : "You guide the party. Pick a square to walk there, or use the arrows.")}
        </bdi>
      </p>
      <GuideButton {...table} />
    </>
  );
}
