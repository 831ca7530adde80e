// What is written on a figure: its deed above, and its name, health and marks below.
import type { JSX } from "preact";
import {
  type Battle,
  type Figure,
  figuresOf,
  type Hero,
  isAway,
  isBotSeat,
  isStanding,
  type Marks,
  type Monster,
  type Party,
} from "../../../../shared/games/quest/party.ts";
import { COMBOS_OF } from "../../../../shared/games/quest/tactics/clash.ts";
import { COMBOS, figureName } from "../../../../shared/games/quest/tactics/words.ts";
import { seatStyle } from "../../../index.ts";
import { effectGlyph, lookOf } from "../looks.ts";
import { Bar, EffectGlyphs, Glyph, Portrait } from "../parts.tsx";
import { playerName, type Table } from "../table.ts";
import type { Deed, Outlook } from "./outlook.ts";

interface PlateProps {
  table: Table;
  figure: Figure;
  outlook: Outlook;
  isChoosing: boolean;
  /** The hero whose cards are on show. */
  isActive: boolean;
  open: () => void;
}

/** The marks that are shown, and what follows the amount of those that show one. */
const MARKS: [keyof Marks, string | null][] = [
  ["shield", ""],
  ["thorns", ""],
  ["poison", ""],
  ["rage", "%"],
  ["steal", ""],
  ["expose", null],
  ["weaken", null],
  ["rally", null],
];

export function Plate({ table, figure, outlook, isChoosing, isActive, open }: PlateProps): JSX.Element {
  const { party } = table;
  const fighter = figuresOf(party)[figure] as Hero | Monster;
  const hero = "class" in fighter ? fighter : null;
  const { deed, health, marks, combos } = outlook;
  const { suggestions = [], decided = [] } = party.battle as Battle;
  const primed = Object.entries(COMBOS_OF).find(([element]) => marks[element as keyof Marks])?.[1];
  const holder = hero && (isAway(party, hero.seat) ? "bot covers" : isBotSeat(party, hero.seat) ? "bot" : "");

  return (
    <button type="button" class={isActive ? "plate active" : "plate"} title={deed?.text} onClick={open}>
      <span class="name">
        <bdi>{figureName(party, figure)}</bdi> {holder && <i>{holder}</i>}
      </span>
      <Bar kind="health" now={fighter.health} most={fighter.maxHealth} then={health} />
      {hero && <Bar kind="mana" now={hero.mana} most={hero.maxMana} />}
      <span class="marks">
        {Object.entries(fighter.weakened ?? {}).map(([element, { rounds }]) => (
          <span key={element} class="weakened">
            <Glyph name={element} label={element} />
            {rounds}
          </span>
        ))}
        {MARKS.filter(([mark]) => marks[mark]).map(([mark, unit]) => (
          <span key={mark}>
            <Glyph name={effectGlyph(mark)} label={mark} />
            {unit !== null && `${marks[mark]}${unit}`}
          </span>
        ))}
      </span>
      <span class="over">
        <span class="badges">
          {(isChoosing ? suggestions : [])
            .filter(({ on }) => on === figure)
            .map(({ seat }) => (
              <span key={seat} class="suggestion" style={seatStyle(seat)}>
                <Glyph name="flag" label="suggested by" />
                <bdi>{playerName(table, seat)}</bdi>
              </span>
            ))}
          {combos.map((combo) => (
            <span key={combo} class="combo">
              <Glyph name="combo" /> {COMBOS[combo].name}!
            </span>
          ))}
          {primed && isChoosing && !combos.includes(primed) && (
            <span class="combo primed">{COMBOS[primed].name}?</span>
          )}
        </span>
        {deed && <DeedChip party={party} deed={deed} isHero={hero !== null} />}
        {hero && !deed && (isChoosing || !isStanding(hero)) && (
          <span class="deed waiting-for">
            {!isStanding(hero) ? "Fainted" : decided.includes(figure) ? "✓ Chosen" : "Choosing…"}
          </span>
        )}
      </span>
    </button>
  );
}

function DeedChip({ party, deed, isHero }: { party: Party; deed: Deed; isHero: boolean }): JSX.Element {
  const { name, effects, on, fate } = deed;
  const target = typeof on === "number" ? figuresOf(party)[on] : undefined;
  return (
    <span class="deed" data-kind={isHero ? "choice" : deed.isHelp ? "help" : "threat"} data-fate={fate}>
      <span class="unseen">{deed.text}.</span>
      <span class="what" aria-hidden="true">
        <bdi>{fate ?? name}</bdi>
      </span>
      <span class="how" aria-hidden="true">
        {!isHero && <EffectGlyphs effects={effects} />}
        {on !== null && "→"}
        {on === "all" && <b>all</b>}
        {target && (
          <span class="whom" style={"seat" in target ? seatStyle(target.seat) : undefined}>
            <Portrait look={lookOf(party, target)} />
          </span>
        )}
      </span>
    </span>
  );
}
