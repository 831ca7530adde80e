// Small pieces that Quest's panels share.
import type { JSX } from "preact";
import type { Good } from "../../../shared/games/quest/pack/pack.ts";
import { heroAt, type Party } from "../../../shared/games/quest/party.ts";
import { contentUrl } from "../../engine/index.ts";

export function Glyph({ name, label = "" }: { name: string; label?: string }): JSX.Element {
  return <img class="glyph" src={contentUrl(`Sprites/icon-${name}.png`)} alt={label} title={label} />;
}

export function glyphOf(good: Good): string {
  if (good.kind === "weapon") return good.hands === 2 ? "weapon-2" : "weapon";
  return good.kind === "armor" ? "armor" : good.kind === "potion" ? good.stat : good.element;
}

export function Portrait({ name }: { name: string }): JSX.Element {
  return <img class="portrait" src={contentUrl(`AnimatedSprites/${name}/0.png`)} alt="" />;
}

export function Rubles({ count }: { count: number }): JSX.Element {
  return (
    <span class="rubles">
      {count}
      <Glyph name="ruble" label="rubles" />
    </span>
  );
}

export function Bar({
  kind,
  now,
  most,
}: {
  kind: "health" | "mana";
  now: number;
  most: number;
}): JSX.Element {
  const share = most === 0 ? 0 : now / most;
  return (
    <span
      class={`bar ${kind}${kind === "health" && share < 0.3 ? " low" : ""}`}
      role="img"
      aria-label={`${kind} ${Math.floor(now)} of ${most}`}
    >
      <span class="fill" style={{ scale: `${share} 1` }} />
      <span>
        {Math.floor(now)}/{most}
      </span>
    </span>
  );
}

interface HeroTabsProps {
  party: Party;
  heroes: number[];
  chosen: number;
  choose: (hero: number) => void;
}

/** For a player who holds more than one hero. */
export function HeroTabs({ party, heroes, chosen, choose }: HeroTabsProps): JSX.Element | null {
  if (heroes.length < 2) return null;
  return (
    <div class="tabs" role="group" aria-label="Your heroes">
      {heroes.map((hero) => (
        <button key={hero} type="button" aria-pressed={hero === chosen} onClick={() => choose(hero)}>
          <bdi>{heroAt(party, hero).name}</bdi>
        </button>
      ))}
    </div>
  );
}
