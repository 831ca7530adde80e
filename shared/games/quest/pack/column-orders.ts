// The orders that a table with no header might have its columns in.
import { COLUMNS, type Kind } from "./columns.ts";

function permutations(items: readonly string[]): string[][] {
  if (items.length <= 1) return [[...items]];
  return items.flatMap((item, i) => permutations(items.toSpliced(i, 1)).map((rest) => [item, ...rest]));
}

/**
 * In two groups. Nearly every table starts with name, price and level, so the second group,
 * which does not, counts only if nothing in the first fits.
 */
export function otherOrders(kind: Kind, isKindKnown: boolean): string[][][] {
  // A potion's column may be in points, which the heading `fraction` would rule out.
  const [, ...columns] = COLUMNS[kind].map((column) => (column === "fraction" ? "increase" : column));
  const [start, rest] = [columns.slice(0, 2), columns.slice(2)];
  const tails = permutations(rest);
  if (kind === "spell") {
    // Sister games give a spell a range of damage, and say how many rounds it weakens.
    const ranges = [
      ["damage", "maxdamage", "mana", "reduction", "rounds"],
      ["mana", "damage", "maxdamage", "reduction", "rounds"],
    ];
    tails.push(...ranges.map((range) => [...range, "kind"]));
    if (isKindKnown) tails.push(...ranges, ...permutations(rest.slice(0, -1)));
  }
  const usual = tails.map((tail) => [...start, ...tail]);
  const others = kind === "spell" ? [["level", "price", ...rest]] : permutations(columns);
  return [usual, others].map((orders) => orders.map((order) => ["name", ...order]));
}
