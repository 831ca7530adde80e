// What happens without an event of its own, and shows only as a change between two pictures.
import { isBurning } from "../../../shared/games/lanterns/move.ts";
import { LAST_CALL } from "../../../shared/games/lanterns/numbers.ts";
import type { NightView } from "../../../shared/games/lanterns/sight.ts";

export type Moment = "caught" | "leaked" | "dashed" | "shut" | "opened" | "hit" | "chased" | "last-call";

export function isLastCall({ ticksLeft }: Pick<NightView, "ticksLeft">): boolean {
  return ticksLeft < LAST_CALL;
}

export const isChased = ({ spirits }: NightView): boolean =>
  spirits.some((spirit) => spirit?.chases === "me");

export function momentsBetween(before: NightView, after: NightView): Moment[] {
  const [was, me] = [before.me, after.me];
  const happened: Partial<Record<Moment, boolean>> = {
    "last-call": isLastCall(after) && !isLastCall(before),
    ...(was &&
      me && {
        caught: me.carried > was.carried,
        leaked: me.isShut && me.carried > 0 && me.carried === was.carried - 1,
        dashed: me.dashing > 0 && was.dashing === 0,
        shut: me.isShut && !was.isShut,
        opened: was.isShut && isBurning(me) && me.dashing === 0,
        hit: me.dazed > 0 && was.dazed === 0,
        chased: isChased(after) && !isChased(before),
      }),
  };
  return (Object.keys(happened) as Moment[]).filter((moment) => happened[moment]);
}
