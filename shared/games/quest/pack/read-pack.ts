import { cleanText } from "../../../index.ts";
import { countUnreachable, MARKET } from "../squares.ts";
import { type Kind, KINDS } from "./columns.ts";
import { doubtArmorScale, raiseDoubts } from "./doubts.ts";
import { chooseFiles, FILE_NAMES, isCast, type Part, PARTS, type Role, shownName } from "./file-names.ts";
import { type Line, linesOf } from "./lines.ts";
import { Names } from "./names.ts";
import type { Numbers } from "./numbers.ts";
import { type Good, MOST_GOODS, type Pack } from "./pack.ts";
import { readGoods } from "./read-goods.ts";
import { readSquares } from "./read-map.ts";
import { readRules } from "./read-rules.ts";
import { isOurs, readBreeds, readEvents, readSkills } from "./read-tables.ts";
import type { Tables } from "./tables.ts";
import { cut, Remarks, type Said } from "./remarks.ts";

const MOST_PACK_NAME_LENGTH = 64;
const MOST_WARNINGS_KEPT = 20;
const MOST_WARNING_LENGTH = 400;

export type PackCounts = Record<`${Kind}s` | "rows" | "columns" | "markets" | "unreachable", number> &
  Partial<Record<"monsters" | "skills" | "events", number>>;

export interface PackReading extends Said {
  /** `null` when there are errors. */
  pack: Pack | null;
  /** With what comes from the fallback. A file with an error counts for nothing. */
  counts: PackCounts;
}

/** The text of each file by its name, or why there is none. */
export type PackFiles = Record<string, string | { unreadable: string }>;

interface Source extends Role {
  lines: Line[] | null;
  remarks: Remarks;
}

export function readPack(name: string, files: PackFiles, fallback: Pack | null): PackReading {
  const { chosen, warnings: passedOver } = chooseFiles(Object.keys(files));
  if (chosen.length === 0) {
    const error = `There is no pack file: a pack has at least one of ${Object.values(FILE_NAMES).join(", ")}.`;
    return { pack: null, counts: countsOf([], null), warnings: passedOver, errors: [error] };
  }
  const sources = PARTS.flatMap((part) => chosen.filter((each) => each.part === part)).map(
    ({ file, ...role }) => sourceOf(file, files[file] ?? "", role),
  );
  const missing = PARTS.filter((part) => !sources.some((source) => source.part === part));
  const { goods, map, numbers } = readParts(sources, missing, fallback, Object.keys(files).some(isCast));

  const { breeds, skills = [], events = [] } = readTables(sources, fallback);
  const tables = breeds && { breeds, skills, events };

  const said = [
    ...sources.map(({ remarks }) => remarks.said()),
    ...missing
      .filter((part) => isGoods(part) || part === "map" || part === "rules")
      .map((part) => noticeOf(part, fallback)),
  ];
  const warnings = [...said.flatMap((each) => each.warnings), ...passedOver];
  const errors = said.flatMap((each) => each.errors);
  if (goods.length > MOST_GOODS)
    errors.push(`The tables hold ${goods.length} goods, and the limit is ${MOST_GOODS}.`);
  const pack =
    errors.length === 0 && map && numbers
      ? {
          name: cut(cleanText(name), MOST_PACK_NAME_LENGTH),
          goods,
          map,
          numbers,
          ...(tables && { tables }),
          warnings: cutToFit(warnings),
        }
      : null;
  const sizes = tables && {
    monsters: tables.breeds.length,
    skills: tables.skills.length,
    events: tables.events.length,
  };
  return { pack, counts: { ...countsOf(goods, map), ...sizes }, warnings, errors };
}

/** One file on its own, with only the counts and remarks that concern it. */
export function readPackFile(
  file: string,
  text: PackFiles[string],
  role: Role,
  fallback: Pack,
): Said & { counts: Partial<PackCounts> } {
  const source = sourceOf(file, text, role);
  const { goods, map } = readParts([source], ["rules"], fallback);
  const { rows, columns, markets, unreachable, ...tables } = countsOf(goods, map);
  const { breeds = [], skills = [], events = [] } = readTables([source], null);
  const said = source.remarks.said();
  if (role.part === "bestiary") return { counts: { monsters: breeds.length }, ...said };
  if (role.part === "skills") return { counts: { skills: skills.length }, ...said };
  if (role.part === "events") return { counts: { events: events.length }, ...said };
  if (role.part === "rules") return { counts: {}, ...said };
  if (role.part === "map") return { counts: { rows, columns, markets, unreachable }, ...said };
  return { counts: { [`${role.part}s`]: tables[`${role.part}s`] }, ...said };
}

function sourceOf(file: string, text: PackFiles[string], role: Role): Source {
  const remarks = new Remarks(shownName(file));
  if (typeof text === "string") return { ...role, lines: linesOf(text, remarks), remarks };
  remarks.error(null, `it cannot be read, as ${text.unreadable}.`);
  return { ...role, lines: null, remarks };
}

/** What is `missing` comes from the fallback, as copies. */
function readParts(
  sources: Source[],
  missing: Part[],
  fallback: Pack | null,
  isAmongCast = false,
): { goods: Good[]; map: string[] | null; numbers: Numbers | null } {
  let numbers = fallback && { ...fallback.numbers };
  let map = fallback && missing.includes("map") ? [...fallback.map] : null;
  for (const { part, lines, remarks } of sources) {
    if (part === "rules") numbers = lines && readRules(lines, numbers, remarks);
    if (part === "map") map = lines && readSquares(lines, remarks);
  }
  const goods = (fallback?.goods ?? [])
    .filter(({ kind }) => missing.includes(kind))
    .map((good) => ({ ...good }));
  const names = new Names(goods.map(({ name }) => name));
  for (const { part, element, lines, remarks } of sources) {
    if (!lines || !isGoods(part)) continue;
    const table = readGoods(lines, part, element, remarks);
    if (!table) continue;
    if (part === "armor" && !table.hasHeader) doubtArmorScale(table.entries, isAmongCast, remarks);
    for (const entry of table.entries) {
      raiseDoubts(entry, numbers, remarks);
      goods.push({ ...entry.good, name: names.claim(entry, remarks) });
    }
  }
  return { goods: KINDS.flatMap((kind) => goods.filter((good) => good.kind === kind)), map, numbers };
}

function isGoods(part: Part): part is Kind {
  return KINDS.some((kind) => kind === part);
}

/** Few packs have these files, so the fallback's are taken without a notice. */
function readTables(sources: Source[], fallback: Pack | null): Partial<Tables> {
  const tables: Partial<Tables> = { ...fallback?.tables };
  for (const { part, lines, remarks } of sources) {
    if (!lines || isGoods(part) || part === "map" || part === "rules" || !isOurs(lines, remarks)) continue;
    if (part === "bestiary") tables.breeds = readBreeds(lines, remarks);
    if (part === "skills") tables.skills = readSkills(lines, remarks);
    if (part === "events") tables.events = readEvents(lines, remarks);
  }
  return tables;
}

function noticeOf(part: Part, fallback: Pack | null): Said {
  const missing = `${FILE_NAMES[part]} is missing`;
  if (!fallback) return { warnings: [], errors: [`${missing}.`] };
  return { warnings: [`${missing}, so the shipped one is used.`], errors: [] };
}

function countsOf(goods: Good[], map: string[] | null): PackCounts {
  const count = (kind: Kind): number => goods.filter((good) => good.kind === kind).length;
  return {
    weapons: count("weapon"),
    armors: count("armor"),
    potions: count("potion"),
    spells: count("spell"),
    rows: map?.length ?? 0,
    columns: map?.[0]?.length ?? 0,
    markets: map ? map.join("").split(MARKET).length - 1 : 0,
    unreachable: map ? countUnreachable(map) : 0,
  };
}

export function cutToFit(warnings: string[]): string[] {
  const kept = warnings.slice(0, warnings.length > MOST_WARNINGS_KEPT ? MOST_WARNINGS_KEPT - 1 : undefined);
  const untold = warnings.length - kept.length;
  const lines = kept.map((warning) => cut(warning, MOST_WARNING_LENGTH));
  return untold > 0 ? [...lines, `There are ${untold} more warnings, which parea inspect lists.`] : lines;
}
