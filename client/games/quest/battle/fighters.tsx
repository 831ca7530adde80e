// The figures as controls: each has a plate that tells of it, and is a target while a card can be played on it.
import type { JSX, TargetedKeyboardEvent } from "preact";
import { useState } from "preact/hooks";
import { type Figure, figuresOf, isStanding, sideOf } from "../../../../shared/games/quest/party.ts";
import { figureName } from "../../../../shared/games/quest/tactics/words.ts";
import { placeStyle, seatStyle } from "../../../index.ts";
import { HeroSheet } from "../hero-sheet.tsx";
import { lookOf } from "../looks.ts";
import { Portrait } from "../parts.tsx";
import type { Table } from "../table.ts";
import { AimLines } from "./aim-lines.tsx";
import { MonsterSheet } from "./monster-sheet.tsx";
import { type Outlook, outlooksOf } from "./outlook.ts";
import { type Formation, placeOf } from "./places.ts";
import { Plate } from "./plate.tsx";
import { Target } from "./target.tsx";
import type { Plan } from "./use-plan.ts";

interface FightersProps {
  table: Table;
  /** `null` while the round plays out. */
  plan: Plan | null;
  formation: Formation;
  /** With no scene beneath, they stand in two rows with their portraits. */
  isBare?: boolean;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

function stepFocus(event: TargetedKeyboardEvent<HTMLElement>): void {
  const targets = [...event.currentTarget.querySelectorAll<HTMLElement>(".target")];
  const [step, at] = [STEPS[event.key], targets.indexOf(event.target as HTMLElement)];
  if (!step || at < 0) return;
  event.preventDefault();
  targets.at((at + step) % targets.length)?.focus();
}

export function Fighters({ table, plan, formation, isBare = false }: FightersProps): JSX.Element {
  const [opened, setOpened] = useState<Figure | null>(null);
  const party = plan?.tried ?? table.party;
  const outlooks = outlooksOf(party, plan !== null);
  const close = (): void => setOpened(null);

  const figures = (isNear: boolean): (JSX.Element | false)[] =>
    figuresOf(party).map((fighter, figure) => {
      const isHero = "class" in fighter;
      const place = placeOf(party, figure, formation);
      return (
        (sideOf(party, figure) === formation.side) === isNear &&
        (isHero || isStanding(fighter)) && (
          <div
            key={figure}
            class={isHero ? "fighter hero" : "fighter"}
            role="group"
            aria-label={figureName(party, figure)}
            style={{
              ...placeStyle({ x: place.x - place.aside, y: place.y }),
              "--size": place.size,
              ...(isHero && seatStyle(fighter.seat)),
            }}
          >
            {isBare && <Portrait look={lookOf(party, fighter)} />}
            {plan && isStanding(fighter) && <Target plan={plan} figure={figure} />}
            <Plate
              table={{ ...table, party }}
              figure={figure}
              outlook={outlooks[figure] as Outlook}
              isChoosing={plan !== null}
              isActive={plan?.orders?.hero === figure}
              open={() => setOpened(figure)}
            />
          </div>
        )
      );
    });

  return (
    <>
      <div class={isBare ? "fighters bare" : "fighters placed"} onKeyDown={stepFocus}>
        {!isBare && <AimLines party={party} outlooks={outlooks} formation={formation} />}
        <div class="line far">{figures(false)}</div>
        <div class="line near">{figures(true)}</div>
      </div>
      {opened !== null &&
        (opened < party.heroes.length ? (
          <HeroSheet {...table} hero={opened} close={close} />
        ) : (
          <MonsterSheet party={party} figure={opened} deed={outlooks[opened]?.deed} close={close} />
        ))}
    </>
  );
}
