import type { JSX } from "preact";
import { type Hero, heroAt, type Party, skillAt } from "../../../shared/games/quest/party.ts";
import { COMBOS_OF } from "../../../shared/games/quest/tactics/clash.ts";
import { skillsOnOffer } from "../../../shared/games/quest/tactics/options.ts";
import { skillEffects } from "../../../shared/games/quest/tactics/orders.ts";
import { COMBOS, moveText } from "../../../shared/games/quest/tactics/words.ts";
import { Rivals } from "./arena.tsx";
import { EffectGlyphs, Portrait } from "./parts.tsx";
import type { Table } from "./table.ts";

/** The first of the player's heroes who has a skill to pick. */
export function learnerOf({ party, own }: Table): number | undefined {
  if (party.stage !== "travel") return undefined;
  return own.find((hero) => skillsOnOffer(party, heroAt(party, hero)).length > 0);
}

export function SkillText({ party, hero, skill }: { party: Party; hero: Hero; skill: number }): JSX.Element {
  const { name, aim, mana } = skillAt(party, skill);
  const effects = skillEffects(party, hero, skill);
  return (
    <span class="grow">
      <span class="row wrap">
        <strong class="grow">
          <bdi>{name}</bdi>
        </strong>
        <span class="how" aria-hidden="true">
          <EffectGlyphs effects={effects} />
        </span>
      </span>
      <small>
        {moveText({ aim, effects })}. {mana} mana.
      </small>
    </span>
  );
}

export function Learn({ hero, ...table }: Table & { hero: number }): JSX.Element {
  const { party, act } = table;
  const learner = heroAt(party, hero);
  const offered = skillsOnOffer(party, learner);
  const friends = party.heroes.filter((other) => other !== learner && other.side === learner.side);
  const known = (each: Hero): string =>
    (each.skills ?? []).map((skill) => skillAt(party, skill).name).join(", ");
  return (
    <>
      <div class="row">
        <Portrait look={learner.class} />
        <div class="grow">
          <h2>Pick a skill</h2>
          <small class="soft">
            <bdi>{learner.name}</bdi>'s skill of level {skillAt(party, offered[0] ?? 0).level}. The other is
            gone for good.
          </small>
        </div>
      </div>
      <div class="stack tight" role="group" aria-label="Skills">
        {offered.map((skill) => (
          <button
            key={skill}
            type="button"
            class="option"
            data-first
            onClick={() => void act({ type: "learn", hero, skill })}
          >
            <SkillText party={party} hero={learner} skill={skill} />
          </button>
        ))}
      </div>
      {party.arena && <Rivals {...table} />}
      {Object.entries(COMBOS_OF)
        .filter(([element]) => offered.some((skill) => element in skillAt(party, skill).effects))
        .map(([, combo]) => (
          <small key={combo}>
            <strong class="warnings">{COMBOS[combo].name}.</strong> {COMBOS[combo].text}
          </small>
        ))}
      {[learner, ...friends].filter(known).map((each) => (
        <small key={each.name} class="soft">
          <bdi>
            {each.name} knows {known(each)}.
          </bdi>
        </small>
      ))}
    </>
  );
}
