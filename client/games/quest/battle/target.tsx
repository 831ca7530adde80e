import type { JSX } from "preact";
import type { Figure } from "../../../../shared/games/quest/party.ts";
import { figureOf } from "../../../../shared/games/quest/tactics/orders.ts";
import { figureName } from "../../../../shared/games/quest/tactics/words.ts";
import { intentOf } from "../../../../shared/games/quest/words.ts";
import { Glyph } from "../parts.tsx";
import { oddsOf } from "./cards.ts";
import type { Plan } from "./use-plan.ts";

/** A figure's body as a button, with what the picked card would do to it. */
export function Target({ plan, figure }: { plan: Plan; figure: Figure }): JSX.Element | null {
  const { party, orders } = plan;
  const name = figureName(party, figure);
  if (plan.isSuggesting) {
    return (
      <button
        type="button"
        class="target suggesting"
        aria-label={`Suggest ${name}`}
        onClick={() => plan.suggest(figure)}
      >
        <span class="odds">
          <Glyph name="flag" />
        </span>
      </button>
    );
  }
  const play = orders?.card.plays.find(({ on }) => on === figure);
  if (!orders || !play) return null;

  const { choice } = play;
  const { figure: amount, words, remarks, combos } = oddsOf(party, orders.hero, play);
  const deed = intentOf(party, choice) + (figureOf(party, choice) === null ? `, for ${name}` : "");
  const tryOut = (): void => orders.tryOut(choice);
  const leave = (): void => orders.tryOut(null);
  return (
    <button
      type="button"
      class="target"
      data-first
      aria-label={[deed, words, ...combos, ...remarks].filter(Boolean).join(", ")}
      aria-pressed={JSON.stringify(choice) === JSON.stringify(orders.chosen)}
      onClick={() => orders.give(choice)}
      onPointerEnter={({ pointerType }) => pointerType === "mouse" && tryOut()}
      onPointerLeave={leave}
      onKeyUp={({ key }) => (key === "Tab" || key.startsWith("Arrow")) && tryOut()}
      onBlur={leave}
    >
      <span class={combos.length > 0 ? "odds combined" : "odds"}>
        <strong>{amount || "◎"}</strong>
        {[...combos.map((combo) => `${combo}!`), ...remarks].map((remark) => (
          <span key={remark}>{remark}</span>
        ))}
      </span>
    </button>
  );
}
