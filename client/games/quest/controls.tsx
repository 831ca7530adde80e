import type { JSX } from "preact";
import { pollOf } from "../../../shared/games/quest/poll.ts";
import { Sides } from "./arena.tsx";
import { Hand } from "./battle/hand.tsx";
import { Ending } from "./ending.tsx";
import { Market } from "./market.tsx";
import { Muster } from "./muster.tsx";
import { Road } from "./road.tsx";
import { Learn, learnerOf } from "./skills.tsx";
import type { Quest } from "./use-quest.ts";
import { Vote } from "./vote.tsx";

function panelOf({
  table,
  director,
  walker,
  plan,
  isWatching,
  isShopping,
  setIsShopping,
}: Quest): JSX.Element {
  const { party } = table;
  const [learner, poll] = [learnerOf(table), pollOf(party)];
  const shop = (): void => setIsShopping(true);
  if (party.stage === "muster") return <Muster {...table} />;
  if (party.stage === "over") return <Ending {...table} />;
  if (isWatching) {
    return (
      <div class="telling">
        <p>{party.log.at(-1)}</p>
        <button type="button" data-first onClick={() => director.playback.skip()}>
          Skip ahead
        </button>
      </div>
    );
  }
  if (plan) return <Hand table={table} plan={plan} />;
  if (learner !== undefined) return <Learn {...table} hero={learner} />;
  if (isShopping) return <Market {...table} done={() => setIsShopping(false)} />;
  if (party.arena) return <Sides {...table} />;
  if (poll) return <Vote {...table} poll={poll} shop={shop} />;
  return <Road {...table} step={(direction) => walker.step(direction)} shop={shop} />;
}

/** Whatever the player has to decide now. */
export function Controls({ quest }: { quest: Quest }): JSX.Element {
  const { seat, own } = quest.table;
  return (
    <section class="controls stack tight" aria-label="What to do">
      {panelOf(quest)}
      {seat !== null && own.length === 0 && quest.scene !== "camp" && (
        <p class="omen">
          You have no hero: they are made before setting out. A friend can hand you one from its card, and the
          next quest has a place for you.
        </p>
      )}
    </section>
  );
}
