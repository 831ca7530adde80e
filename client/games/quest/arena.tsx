// The arena before its battle.
import type { JSX } from "preact";
import { publicRandom } from "../../../shared/index.ts";
import { errandOf } from "../../../shared/games/quest/bot/bot.ts";
import { type Party, placesLeft, type Side } from "../../../shared/games/quest/party.ts";
import { seatsShopping } from "../../../shared/games/quest/rules/bout.ts";
import { SIDE_NAMES } from "../../../shared/games/quest/tactics/words.ts";
import { CLASS_NAMES } from "../../../shared/games/quest/words.ts";
import { useTask } from "../../index.ts";
import { GuideButton } from "./guide.tsx";
import { Portrait } from "./parts.tsx";
import { playerName, type Table, viewersSide } from "./table.ts";

const heroesOn = (party: Party, side: Side): Party["heroes"] =>
  party.heroes.filter((hero) => hero.side === side);

/** For whoever has nothing left to do at the muster or the market. */
export function Sides(table: Table): JSX.Element {
  const { party, seat, own, act } = table;
  const shoppers = seatsShopping(party).map((other) => playerName(table, other));
  return (
    <>
      {([0, 1] as const).map((side) => (
        <div key={side}>
          <h2>
            {SIDE_NAMES[side]} {seat !== null && side === viewersSide(table) && "(you)"}
          </h2>
          <ul class="row wrap">
            {heroesOn(party, side).map((hero) => (
              <li key={hero.name} class="rival">
                <Portrait look={hero.class} /> <bdi>{hero.name}</bdi>
              </li>
            ))}
            {placesLeft(party, side) > 0 && <li class="soft">{placesLeft(party, side)} to come…</li>}
          </ul>
        </div>
      ))}
      <p class="empty" role="status">
        <bdi>
          {party.stage === "muster"
            ? "Waiting for both sides' heroes…"
            : `Shopping in secret: ${shoppers.join(", ")}.`}
        </bdi>
      </p>
      {party.stage === "travel" && own.length > 0 && (
        <button type="button" onClick={() => void act({ type: "ready", on: false })}>
          Back to the market
        </button>
      )}
      <GuideButton {...table} />
    </>
  );
}

/** Whom the side is shopping against, and a short cut through it. */
export function Rivals(table: Table): JSX.Element {
  const { party, session, facts, seat, act } = table;
  const task = useTask();
  const rivals = heroesOn(party, viewersSide(table) === 0 ? 1 : 0);
  const outfit = async (): Promise<void> => {
    const random = publicRandom(facts.commitment, Math.floor(session.now()), "outfit");
    for (let errand; seat !== null && (errand = errandOf(session.view, seat, random));) {
      if (!(await act(errand))) break;
    }
  };
  return (
    <div class="row">
      <small class="grow soft">
        Against: {rivals.map((hero) => CLASS_NAMES[hero.class]).join(", ")}. They cannot see what you pick.
      </small>
      <button type="button" class="outfit" aria-busy={task.isBusy} onClick={() => task.run(outfit)}>
        Pick for me
      </button>
    </div>
  );
}
