import type { JSX } from "preact";
import { furyOf } from "../../../shared/games/quest/tactics/forecast.ts";
import { percent } from "../../../shared/games/quest/words.ts";
import { Timer } from "./parts.tsx";
import type { Table } from "./table.ts";

/** The round and the clock. */
export function TopLine(table: Table): JSX.Element {
  const { party } = table;
  const fury = party.battle && party.tables ? furyOf(party) - 1 : 0;
  return (
    <div class="top-line">
      {party.battle && <h2>Round {party.battle.rounds}</h2>}
      <Timer {...table} />
      {fury > 0 && <strong class="warnings">All damage +{percent(fury)}</strong>}
    </div>
  );
}
