import type { JSX } from "preact";
import { counted } from "../../../shared/index.ts";
import type { Party } from "../../../shared/games/quest/party.ts";
import { Rematch, type RoomFacts } from "../../index.ts";
import type { Table } from "./table.ts";

const TITLES = { won: "The Colossus has fallen!", lost: "The quest has failed", quit: "The quest is over" };

function whyUnranked({ mode, end }: Party, { outcome }: RoomFacts): string {
  if (mode === "classic") return "only campaigns have leaderboards";
  if (end?.result === "quit") return "the quest was ended early";
  return outcome?.ranked ? "it scored no points" : "it had a pack or a map of its own";
}

export function Ending({ party, session, facts }: Table): JSX.Element | null {
  const { end, tally } = party;
  if (!end) return null;
  return (
    <section class="stack" aria-label="Result">
      <h2>{TITLES[end.result]}</h2>
      <p>{party.log.at(-1)}</p>
      <p class="score">Score {end.score}</p>
      <p class="soft">
        {counted(tally.steps, "step")}, {counted(tally.victories, "victory", "victories")} over{" "}
        {counted(tally.monsters, "monster")}, and {counted(tally.defeats, "defeat")}.
      </p>
      <Rematch session={session} facts={facts} unranked={whyUnranked(party, facts)} />
    </section>
  );
}
