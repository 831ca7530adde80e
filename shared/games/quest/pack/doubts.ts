// Warnings about goods that are valid, but may not be what their author meant.
import type { Numbers } from "./numbers.ts";
import { type Entry, TOP_LEVEL } from "./read-goods.ts";
import { cut, type Remarks } from "./remarks.ts";
import { MOST_NAME_LENGTH } from "./values.ts";

const OTHER_SCALE = "if the table is on another game's scale, scale it down or change rules.txt";
/** Well outside the rules' 10–30%, as a mana or damage column in that place would be. */
const [LEAST_REDUCTION, MOST_REDUCTION] = [0.05, 0.75];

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
    const percent = Number((good.reduction * 100).toPrecision(12));
    remarks.warn(
      line,
      `reduction is ${percent}%, where 10 to 30% is usual: check the order of the columns.`,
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

/** Goods are picked by name in any letter case, so no two may share one. Adds the name given to `taken`. */
export function distinctName({ line, good }: Entry, taken: Set<string>, remarks: Remarks): string {
  let name = good.name;
  for (let n = 2; taken.has(name.toLowerCase()); n++) {
    name = `${cut(good.name, MOST_NAME_LENGTH - ` ${n}`.length)} ${n}`;
  }
  taken.add(name.toLowerCase());
  if (name !== good.name)
    remarks.warn(line, `the name "${good.name}" is taken, so this one is "${name}".`, "name");
  return name;
}
