import { layoutOf } from "../layout.ts";
import { difficultyOf } from "../three-bv.ts";
import type { BoardPlan, Warn } from "./board-plan.ts";

/** A recording's own 3BV is the only sign that a mine in it was moved. Zero stands for "not given". */
export function checkThreeBV(plan: BoardPlan, stated: number, warn: Warn): BoardPlan {
  if (stated === 0) return plan;
  const { threeBV } = difficultyOf(plan, layoutOf(plan, plan.mines));
  if (threeBV !== stated)
    warn(`The file says 3BV ${stated}, but its board has ${threeBV}. It may be damaged.`);
  return plan;
}
