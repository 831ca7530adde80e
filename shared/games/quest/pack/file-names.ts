// What a file is to a pack, going by its name.
import { excerpt } from "../../../index.ts";
import { ELEMENTS, type Kind } from "./columns.ts";
import { keyOf } from "./lines.ts";
import type { Element } from "./pack.ts";
import { listed } from "./remarks.ts";

export type Part = Kind | "map" | "rules" | "bestiary" | "skills" | "events";

export interface Role {
  part: Part;
  /** Of a file such as `firespells.txt`. */
  element: Element | null;
}

export const FILE_NAMES: Record<Part, string> = {
  weapon: "weapons.txt",
  armor: "armors.txt",
  potion: "potions.txt",
  spell: "spells.txt",
  map: "map.txt",
  rules: "rules.txt",
  bestiary: "bestiary.txt",
  skills: "skills.txt",
  events: "events.txt",
};
export const PARTS = Object.keys(FILE_NAMES) as Part[];

const STEMS: Record<Part, RegExp> = {
  weapon: /^weapon(?:s|ry)?$/,
  armor: /^armou?r[sy]?$/,
  potion: /^potions?$/,
  spell: /^spells?$/,
  map: /^map$/,
  rules: /^rules$/,
  bestiary: /^bestiary$/,
  skills: /^skills$/,
  events: /^events$/,
};
const HEROES = /^(?:hero(?:es)?|(?:warrior|sorcerer|paladin)s?)$/;
const MONSTERS = /^(?:monster|dragon|exoskeleton|spirit)s?$/;
const MOST_FILES_LISTED = 40;

function baseOf(file: string): string {
  return file.slice(Math.max(file.lastIndexOf("/"), file.lastIndexOf("\\")) + 1);
}

/** Empty for a file that is hidden or is not text. Windows hides extensions, hence `weapons.txt.txt`. */
function stemOf(file: string): string {
  return keyOf(/^([^.~][^.]{0,63})(?:\.(?:txt|csv|tsv)){0,2}$/i.exec(baseOf(file))?.[1] ?? "");
}

export function roleOf(file: string): Role | null {
  const stem = stemOf(file);
  const part = PARTS.find((each) => STEMS[each].test(stem));
  if (part) return { part, element: null };
  const element = stem.includes("spell") ? ELEMENTS.get(stem.replace(/spells?/, "")) : undefined;
  return element ? { part: "spell", element } : null;
}

/** A sister game's table of heroes or monsters. */
export function isCast(file: string): boolean {
  return HEROES.test(stemOf(file)) || MONSTERS.test(stemOf(file));
}

/** Why a file with no role is not read. */
export function whyPassedOver(file: string): string {
  if (HEROES.test(stemOf(file))) return "players make their own heroes, from the numbers in rules.txt";
  if (MONSTERS.test(stemOf(file))) return "monsters come from bestiary.txt and the numbers in rules.txt";
  if (file.endsWith("/")) return "folders inside a pack are not read";
  if (/\.(?:xlsx?|ods|numbers)$/i.test(file)) return "a spreadsheet must be saved as CSV";
  return `a pack's files are named ${Object.values(FILE_NAMES).join(", ")}`;
}

export function shownName(file: string): string {
  return excerpt(file, 60);
}

/** One file for each role, and a warning for each reason to pass the others over. */
export function chooseFiles(files: string[]): { chosen: (Role & { file: string })[]; warnings: string[] } {
  const chosen: (Role & { file: string })[] = [];
  const passedOver = new Map<string, string[]>();
  const ours = new Set(Object.values(FILE_NAMES));
  const order = (file: string): string => `${ours.has(file) ? 0 : 1}${file.toLowerCase()}\0${file}`;
  for (const file of files.toSorted((a, b) => (order(a) < order(b) ? -1 : 1))) {
    const role = roleOf(file);
    const rival = chosen.find(({ part, element }) => part === role?.part && element === role.element);
    if (role && !rival) {
      chosen.push({ ...role, file });
      continue;
    }
    const reason = rival ? `${shownName(rival.file)} is read instead` : whyPassedOver(file);
    const alike = passedOver.get(reason) ?? [];
    alike.push(shownName(file));
    passedOver.set(reason, alike);
  }
  const warnings = [...passedOver].map(
    ([reason, names]) => `${listed(names, MOST_FILES_LISTED)}: passed over, as ${reason}.`,
  );
  return { chosen, warnings };
}
