// Warnings about goods that are valid, but may not be what their author meant.
import { TOP_LEVEL } from "../formulas.ts";
import type { Numbers } from "./numbers.ts";
import type { Entry } from "./read-goods.ts";
import type { Remarks } from "./remarks.ts";

const OTHER_SCALE = "if the table is on another game's scale, scale it down or change rules.txt";
/** Well outside the rules' 10–30%, as a mana or damage column in that place would be. */
const [LEAST_REDUCTION, MOST_REDUCTION] = [0.05, 0.75];
const MIDDLE_LEVEL = 3;
const LEAST_BEST_ARMOR = 0.1;

export function raiseDoubts({ line, good }: Entry, numbers: Numbers | null, remarks: Remarks): void {
  if (good.level > TOP_LEVEL) {
    remarks.warn(
      line,
      `level is ${good.level}, so ${good.name} can never be bought: heroes reach level ${TOP_LEVEL}.`,
      "level",
    );
  }
  if (good.kind === "armor" && good.share === 1) {
    remarks.warn(line, `percent is 100, so ${good.name} stops all damage.`, "percent");
  }
  if (good.kind === "potion" && good.boost === 1) {
    remarks.warn(line, "fraction is 1, which is 100%: write 0.01 for 1%.");
  }
  if (
    good.kind === "spell" &&
    good.reduction > 0 &&
    (good.reduction < LEAST_REDUCTION || good.reduction > MOST_REDUCTION)
  ) {
    remarks.warn(
      line,
      `reduction is ${percentOf(good.reduction)}%, where 10 to 30% is usual: check the order of the columns.`,
      "reduction",
    );
  }
  if (!numbers) return;
  const mostHealth = Math.round(numbers.monster_health * (1 + numbers.monster_growth * (TOP_LEVEL - 1)));
  if ("damage" in good && good.damage > mostHealth) {
    remarks.warn(
      line,
      `damage is ${good.damage}, and a level ${TOP_LEVEL} monster has ${mostHealth} health: ${OTHER_SCALE}.`,
      "damage",
    );
  }
  const mostMana = numbers.hero_mana + numbers.level_mana * (TOP_LEVEL - 1);
  if (good.kind === "spell" && good.mana > mostMana) {
    remarks.warn(
      line,
      `mana is ${good.mana}, and a level ${TOP_LEVEL} hero has ${mostMana}: ${OTHER_SCALE}.`,
      "mana",
    );
  }
}

/**
 * Sister games count armor in points, which pass for percentages. Their tables give themselves away by
 * armor too weak to buy, or by the company of tables of heroes and monsters.
 */
export function doubtArmorScale(entries: Entry[], isAmongCast: boolean, remarks: Remarks): void {
  const shares = entries.flatMap(({ good }) => (good.kind === "armor" ? [good.share] : []));
  const isFeeble =
    entries.some(({ good }) => good.level >= MIDDLE_LEVEL) && Math.max(...shares) < LEAST_BEST_ARMOR;
  if (!entries[0] || !(isFeeble || isAmongCast)) return;
  const range = `${percentOf(Math.min(...shares))} to ${percentOf(Math.max(...shares))}%`;
  const cure =
    "if it is another game's points, write percentages from 0 to 100; if it is right, add a header";
  remarks.warn(entries[0].line, `the last column is read as percent, ${range} of damage: ${cure}.`);
}

function percentOf(share: number): number {
  return Number((share * 100).toPrecision(12));
}
