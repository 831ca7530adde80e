// Small pieces that Quest's panels share.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { heroAt, type Marks, MOST_DEFEATS, type Party } from "../../../shared/games/quest/party.ts";
import { contentUrl } from "../../engine/index.ts";
import { useTicks } from "../../index.ts";
import { effectGlyph, type Look } from "./looks.ts";
import type { Table } from "./table.ts";

/** The effects whose amount stands beside their icon. */
const COUNTED = new Set(["strike", "blast", "heal", "shield", "poison", "thorns", "steal", "sap"]);

export function Glyph({ name, label = "" }: { name: string; label?: string }): JSX.Element {
  return <img class="glyph" src={contentUrl(`Sprites/icon-${name}.png`)} alt={label} title={label} />;
}

export function EffectGlyphs({ effects }: { effects: Marks }): JSX.Element {
  return (
    <>
      {Object.entries(effects).map(([effect, amount]) => (
        <span key={effect} class="effect">
          <Glyph name={effectGlyph(effect as keyof Marks)} />
          {COUNTED.has(effect) && amount > 0 && <b>{amount}</b>}
        </span>
      ))}
    </>
  );
}

/** The first frame of an animated sprite. */
export function Portrait({ look }: { look: Look | string }): JSX.Element {
  const { sprite, fallback } = typeof look === "string" ? { sprite: look, fallback: look } : look;
  const [missing, setMissing] = useState("");
  const src = contentUrl(`AnimatedSprites/${missing === sprite ? fallback : sprite}/0.png`);
  return <img class="portrait" src={src} alt="" onError={() => setMissing(sprite)} />;
}

export function Timer({ session, party }: Table): JSX.Element | null {
  useTicks(250);
  const due = party.battle ? party.battle.due : party.end ? null : (party.arena?.due ?? null);
  if (due === null) return null;
  const seconds = Math.max(0, Math.ceil((due - session.now()) / 1000));
  return (
    <strong role="timer" class={seconds <= 5 ? "warnings" : ""}>
      {seconds} s
    </strong>
  );
}

export function Defeats({ party: { mode, tally } }: Pick<Table, "party">): JSX.Element | null {
  if (mode !== "campaign" || tally.defeats === 0) return null;
  return (
    <small class="row">
      <Glyph name="skull" /> {tally.defeats} of {MOST_DEFEATS} defeats. The last ends the quest.
    </small>
  );
}

export function Rubles({ count }: { count: number }): JSX.Element {
  return (
    <span class="rubles">
      {count}
      <Glyph name="ruble" label="rubles" />
    </span>
  );
}

interface BarProps {
  kind: "health" | "mana";
  now: number;
  most: number;
  /** What the round would leave. */
  then?: number;
}

export function Bar({ kind, now, most, then = now }: BarProps): JSX.Element {
  const share = (value: number): number => (most === 0 ? 0 : value / most);
  const coming = then === now ? "" : `, ${then} after this round`;
  return (
    <span
      class={`bar ${kind}${kind === "health" && share(now) < 0.3 ? " low" : ""}`}
      role="img"
      aria-label={`${kind} ${Math.floor(now)} of ${most}${coming}`}
    >
      <span class={then > now ? "gain" : "loss"} style={{ scale: `${share(Math.max(now, then))} 1` }} />
      <span class="fill" style={{ scale: `${share(Math.min(now, then))} 1` }} />
      <span>
        {Math.floor(now)}
        {then === now ? `/${most}` : ` → ${then}`}
        {then === 0 && now > 0 && <Glyph name="skull" />}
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
