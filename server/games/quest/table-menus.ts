// The console's questions in a campaign with tables: votes, skills, and choices with their forecast.
import type { Choice, QuestAction } from "../../../shared/games/quest/actions.ts";
import { type Figure, figuresOf, heroAt, type Party, skillAt } from "../../../shared/games/quest/party.ts";
import { pollOf } from "../../../shared/games/quest/poll.ts";
import { forecast } from "../../../shared/games/quest/tactics/forecast.ts";
import { type Option, optionsOf, skillsOnOffer } from "../../../shared/games/quest/tactics/options.ts";
import { skillEffects } from "../../../shared/games/quest/tactics/orders.ts";
import { COMBOS, figureName, moveText } from "../../../shared/games/quest/tactics/words.ts";
import { menu, type MenuItem } from "../../base/terminal/menu.ts";
import type { Ask } from "../../base/terminal/prompt.ts";

export function votesOf(party: Party): MenuItem<QuestAction>[] {
  const poll = pollOf(party);
  if (!poll) return [];
  return poll.options.map(({ name, detail, whyNot }, option) => ({
    name,
    note: whyNot ?? detail,
    value: { type: "vote", poll: poll.id, option },
  }));
}

/** `null` when no hero has one to pick. */
export async function askSkill(ask: Ask, party: Party): Promise<QuestAction | null> {
  const hero = party.heroes.findIndex((each) => skillsOnOffer(party, each).length > 0);
  if (hero < 0) return null;
  const learner = heroAt(party, hero);
  const skills = skillsOnOffer(party, learner).map((skill): MenuItem<QuestAction> => {
    const { name, aim, mana } = skillAt(party, skill);
    const note = `${moveText({ aim, effects: skillEffects(party, learner, skill) })}; ${mana} mana`;
    return { name, note, value: { type: "learn", hero, skill } };
  });
  return menu(ask, `${learner.name} learns one skill:`, skills, false);
}

/** Each asks for a target, if it takes one. */
export function movesOf(ask: Ask, party: Party, hero: number): MenuItem<() => Promise<Choice | null>>[] {
  const aim = async ({ choices }: Option): Promise<Choice | null> => {
    const targets = choices.flatMap(({ choice, on }) =>
      on === null
        ? []
        : { name: figureName(party, on), note: outlook(party, hero, choice, on), value: choice },
    );
    return targets.length > 0 ? menu(ask, "At whom?", targets) : (choices[0]?.choice ?? null);
  };
  return optionsOf(party, hero).map((option) => ({
    name: option.name,
    note: moveText(option) + (option.mana > 0 ? `; ${option.mana} mana` : ""),
    value: () => aim(option),
  }));
}

/** What the round would bring the target, with what the earlier heroes have chosen. */
function outlook(party: Party, hero: number, choice: Choice, on: Figure): string {
  const { after, combos, broken } = forecast(party, { hero, choice });
  const made = combos.filter((each) => [each.by, each.with, each.on].includes(hero));
  return [
    `health ${figuresOf(party)[on]?.health} to ${after[on]?.health}`,
    ...new Set(made.map(({ combo }) => COMBOS[combo].name)),
    ...(broken.includes(on) ? ["its move is broken"] : []),
  ].join(", ");
}
