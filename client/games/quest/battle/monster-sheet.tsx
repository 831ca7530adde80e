import type { JSX } from "preact";
import { monsterStats } from "../../../../shared/games/quest/describe.ts";
import { breedOf, type Figure, monsterAt, type Party } from "../../../../shared/games/quest/party.ts";
import { monsterOrder } from "../../../../shared/games/quest/tactics/orders.ts";
import { figureName, marksText, moveText } from "../../../../shared/games/quest/tactics/words.ts";
import { Dialog } from "../../../index.ts";
import { lookOf } from "../looks.ts";
import { Portrait } from "../parts.tsx";
import type { Deed } from "./outlook.ts";

interface MonsterSheetProps {
  party: Party;
  figure: Figure;
  deed: Deed | null | undefined;
  close: () => void;
}

/** A monster's trick and its moves. Looking costs no turn. */
export function MonsterSheet({ party, figure, deed, close }: MonsterSheetProps): JSX.Element {
  const index = figure - party.heroes.length;
  const monster = monsterAt(party, index);
  const breed = breedOf(party, monster);
  return (
    <Dialog title={figureName(party, figure)} onClose={close}>
      <div class="row">
        <Portrait look={lookOf(party, monster)} />
        <p class="grow">
          {breed?.trick}
          <small class="soft">
            {[`Level ${monster.level}`, monsterStats(monster), ...marksText(monster.marks)].join(", ")}
          </small>
        </p>
      </div>
      {deed && <p class="omen">This round: {deed.text}</p>}
      {breed && (
        <ol class="stack tight" aria-label="Its moves, in turn">
          {breed.moves.map(({ name }, move) => (
            <li key={move} class={party.battle?.intents?.[index]?.move === move ? "warnings" : ""}>
              <strong>
                {move + 1}. <bdi>{name}</bdi>
              </strong>
              <small>{moveText(monsterOrder(party, index, { move, on: 0 }))}</small>
            </li>
          ))}
        </ol>
      )}
    </Dialog>
  );
}
