import { countUnreachable, MARKET } from "../squares.ts";
import { packSchema, type Pack } from "./pack.ts";
import { readMap } from "./read-map.ts";

export interface PackReading {
  pack: Pack | null;
  counts: Record<
    "weapons" | "armors" | "potions" | "spells" | "rows" | "columns" | "markets" | "unreachable",
    number
  >;
  warnings: string[];
  errors: string[];
}

export function readPack(name: string, files: Record<string, string>, fallback: Pack | null): PackReading {
  const rowsOf = (file: string): string[][] =>
    (files[file] ?? "")
      .split("\n")
      .filter((line) => line.trim() !== "")
      .map((line) => line.trim().split(/\s+/));
  const table = (kind: string, rest: (cells: string[]) => object): object[] =>
    rowsOf(`${kind}s.txt`).map(([called = "", price, level, ...cells]) => ({
      kind,
      name: called.replaceAll("_", " "),
      price: Number(price),
      level: Number(level),
      ...rest(cells),
    }));
  const weapons = table("weapon", ([damage, hands]) => ({ damage: Number(damage), hands: Number(hands) }));
  const armors = table("armor", ([percent]) => ({ share: Number(percent) / 100 }));
  const potions = table("potion", ([boost, stat]) => ({ boost: Number(boost), stat }));
  const spells = table("spell", ([damage, mana, reduction, element]) => ({
    damage: Number(damage),
    mana: Number(mana),
    reduction: Number(reduction),
    element,
  }));
  const map = readMap(files["map.txt"] ?? "").rows ?? fallback?.map ?? [];
  const numbers = {
    ...fallback?.numbers,
    ...Object.fromEntries(rowsOf("rules.txt").map(([key, value]) => [key, Number(value)])),
  };
  const { data, error } = packSchema.safeParse({
    name,
    goods: [...weapons, ...armors, ...potions, ...spells],
    map,
    numbers,
    warnings: [],
  });
  return {
    pack: data ?? null,
    counts: {
      weapons: weapons.length,
      armors: armors.length,
      potions: potions.length,
      spells: spells.length,
      rows: map.length,
      columns: map[0]?.length ?? 0,
      markets: map.join("").split(MARKET).length - 1,
      unreachable: countUnreachable(map),
    },
    warnings: [],
    errors: error?.issues.map((issue) => `${issue.path.join(".")}: ${issue.message}`) ?? [],
  };
}
