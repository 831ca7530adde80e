import type { JSX } from "preact";
import { counted } from "../../../shared/index.ts";
import { type Party, sideOfSeat } from "../../../shared/games/quest/party.ts";
import { SIDE_NAMES } from "../../../shared/games/quest/tactics/words.ts";
import { endsWithColossus } from "../../../shared/games/quest/words.ts";
import { Rematch, type RoomFacts } from "../../index.ts";
import type { Table } from "./table.ts";

const TITLES = { lost: "The quest has failed", quit: "The quest is over", drawn: "A draw" };

function titleOf(
  { party, seat }: Pick<Table, "party" | "seat">,
  { result, winner }: NonNullable<Party["end"]>,
): string {
  if (winner !== undefined)
    return sideOfSeat(party, seat) === winner ? "You win!" : `${SIDE_NAMES[winner]} wins`;
  if (result !== "won") return TITLES[result];
  return endsWithColossus(party) ? "The Colossus has fallen!" : "The quest is won!";
}

function whyUnranked({ mode, end }: Party, { outcome }: RoomFacts): string {
  if (mode === "classic") return "only campaigns have leaderboards";
  if (end?.result === "quit") return "the quest was ended early";
  return outcome?.ranked ? "it scored no points" : "it had a pack or a map of its own";
}

export function Ending({ party, seat, session, facts }: Table): JSX.Element | null {
  const { end, tally } = party;
  if (!end) return null;
  if (party.arena) {
    return (
      <section class="stack" aria-label="Result">
        <h2>{titleOf({ party, seat }, end)}</h2>
        <p class="soft">After {counted(party.round, "round")} in the arena.</p>
        <Rematch session={session} facts={facts} />
      </section>
    );
  }
  return (
    <section class="stack" aria-label="Result">
      <h2>{titleOf({ party, seat }, end)}</h2>
      <p>{party.log.at(-1)}</p>
      <p class="score">Score {end.score}</p>
      <p class="soft">
        {!party.road && `${counted(tally.steps, "step")}, `}
        {counted(tally.victories, "victory", "victories")} over {counted(tally.monsters, "monster")}, and{" "}
        {counted(tally.defeats, "defeat")}.
      </p>
      <Rematch session={session} facts={facts} unranked={whyUnranked(party, facts)} />
    </section>
  );
}
