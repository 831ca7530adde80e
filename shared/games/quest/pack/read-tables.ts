// Reads bestiary.txt, skills.txt and events.txt. They hold prose, so their cells are split by `|`, or as a spreadsheet saves them.
import { cleanText, excerpt } from "../../../index.ts";
import { CLASSES } from "../classes.ts";
import { TOP_LEVEL } from "../formulas.ts";
import { KINDS } from "../party.ts";
import { splitsOf } from "./cells.ts";
import { figureOf } from "./figures.ts";
import { isComment, keyOf, type Line } from "./lines.ts";
import type { Remarks } from "./remarks.ts";
import { isRow } from "./table.ts";
import {
  AIMS,
  type Breed,
  gapsIn,
  type Happening,
  isFree,
  MEASURED_EFFECTS,
  MOST_ROWS,
  type Move,
  OUTCOMES,
  PLAIN_EFFECTS,
  REGIONS,
  type Skill,
} from "./tables.ts";

const MOST_AMOUNT = 1000;
const [MOST_MOVES, MOST_OPTIONS] = [12, 4];

/** One line's cells, taken in order. A bad one is reported and gives a stand-in, so that the rest is checked too. */
class Cells {
  readonly #cells: string[];
  readonly #columns: string[];
  readonly #line: number;
  readonly #remarks: Remarks;
  #isBroken = false;

  constructor({ number, text }: Line, columns: string[], remarks: Remarks) {
    this.#cells = text.split("|").map((cell) => cleanText(cell).trim());
    this.#columns = columns;
    this.#line = number;
    this.#remarks = remarks;
    const count = this.#cells.findLastIndex((cell) => cell !== "") + 1;
    // A last cell may be empty, as for an option that gives nothing.
    if (count > columns.length || count < columns.length - 1) {
      this.fail(`${columns.length} cells are expected, not ${count}: write ${columns.join(" | ")}.`);
      this.#isBroken = true;
    }
  }

  fail(text: string): void {
    if (!this.#isBroken) this.#remarks.error(this.#line, text);
  }

  cell(column: string): string {
    return this.#cells[this.#columns.indexOf(column)] ?? "";
  }

  text(column: string, least: number, most: number): string {
    const text = this.cell(column);
    if (text.length < least || text.length > most)
      this.fail(`${column} must have ${least} to ${most} characters.`);
    return text;
  }

  whole(column: string, least: number, most: number, written = this.cell(column)): number {
    const value = figureOf(written)?.value ?? NaN;
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    this.fail(`${column} is ${shown(written)}: write a whole number from ${least} to ${most}.`);
    return least;
  }

  word<Word extends string>(
    column: string,
    words: readonly Word[],
    written = this.cell(column),
  ): Word | undefined {
    const word = words.find((each) => keyOf(each) === keyOf(written));
    if (!word) this.fail(`${column} is ${shown(written)}: write one of ${words.join(", ")}.`);
    return word;
  }

  /** Such as `strike 100, stun`. A word that is `plain` has no amount, and counts as 1. */
  amounts<Word extends string>(
    column: string,
    words: readonly Word[],
    plain: readonly Word[],
    least: number,
  ): Partial<Record<Word, number>> {
    const amounts: Partial<Record<Word, number>> = {};
    for (const part of this.cell(`${column}s`).split(/[,;]/)) {
      const [name = "", ...rest] = part.trim().split(/\s+/);
      const word = name === "" ? undefined : this.word(column, words, name);
      if (!word) continue;
      if (word in amounts) this.fail(`${word} is given twice: keep one.`);
      if (plain.includes(word) && rest.length > 0)
        this.fail(`${word} takes no amount: put a comma after it.`);
      amounts[word] = plain.includes(word) ? 1 : this.whole(word, least, MOST_AMOUNT, rest.join(" "));
    }
    return amounts;
  }
}

function shown(cell: string): string {
  return cell === "" ? "empty" : `"${excerpt(cell)}"`;
}

/** What stands between the cells. In a spreadsheet's file, at least every fourth line has three. */
function markOf(lines: Line[]): string | undefined {
  const rows = lines.filter((line) => !isComment(line));
  const count = (mark: string): number => rows.filter(({ text }) => text.split(mark).length > 2).length;
  if (rows.length === 0 || rows.some(({ text }) => text.includes("|"))) return "|";
  return ["\t", ";", ","].find((mark) => count(mark) * 4 >= rows.length);
}

/** A pack may hold another game's file of the same name. */
export function isOurs(lines: Line[], remarks: Remarks): boolean {
  if (markOf(lines)) return true;
  remarks.warn(null, 'passed over, as no "|" stands between its cells. The shipped one is used.');
  return false;
}

/** The lines below any title, each with `|` between its cells. */
function rowsOf(lines: Line[], remarks: Remarks): Line[] {
  const mark = markOf(lines) ?? "|";
  const rows = lines.map((line) => {
    // With bars, a story keeps its quotation marks.
    if (mark === "|" && !line.text.startsWith('"')) return line;
    const [split] = line.text.includes(mark) ? splitsOf(line.text, [mark]) : [];
    return { ...line, text: split?.cells.join(" | ") ?? line.text };
  });
  const first = Math.max(
    0,
    rows.findIndex(({ text }) => /\|.*[^\s|]/.test(text)),
  );
  for (const title of rows.slice(0, first).filter(isRow))
    remarks.warn(title.number, `"${excerpt(title.text)}" is taken for a title, as it has no cells.`, "title");
  return rows.slice(first);
}

interface Entry {
  head: Line;
  /** The lines below it that start with a dash, without that. */
  parts: Line[];
}

function entriesOf(lines: Line[], remarks: Remarks): Entry[] {
  const entries: Entry[] = [];
  for (const line of rowsOf(lines, remarks)) {
    // A comment may follow a row, and a header need not be one.
    const text = line.text.replace(/\s(?:#|\/\/)\s[^|]*$/, "").replace(/^\s*\|/, "");
    if (isComment(line) || /^\s*name\s*\|/i.test(text) || !/[\p{L}\p{N}]/u.test(text)) continue;
    const part = /^\s*[-–—*•](.*)/.exec(text)?.[1];
    if (part === undefined) entries.push({ head: { ...line, text }, parts: [] });
    else if (entries.length === 0)
      remarks.error(line.number, "a line with a dash belongs under a row: add that.");
    else entries.at(-1)?.parts.push({ ...line, text: part });
  }
  const extra = entries[MOST_ROWS];
  if (extra) remarks.error(extra.head.number, `a table can have at most ${MOST_ROWS} rows.`);
  return entries;
}

function moveOf(cells: Cells): Move {
  const name = cells.text("name", 1, 64);
  const aim = cells.word("aim", AIMS) ?? "foe";
  const effects = cells.amounts("effect", [...MEASURED_EFFECTS, ...PLAIN_EFFECTS], PLAIN_EFFECTS, 1);
  if (cells.cell("effects") === "") cells.fail('it has no effect: write one, such as "strike 100".');
  return { name, aim, effects };
}

export function readBreeds(lines: Line[], remarks: Remarks): Breed[] {
  const families = KINDS.flatMap((kind) => [kind, `${kind} guardian`]);
  const breeds = entriesOf(lines, remarks).map(({ head, parts }): Breed => {
    const cells = new Cells(
      head,
      ["name", "family", "region", "health", "defence", "dodge", "trick"],
      remarks,
    );
    const family = cells.word("family", families) ?? "";
    if (parts.length === 0 || parts.length > MOST_MOVES)
      cells.fail(`a monster has 1 to ${MOST_MOVES} moves below it, each as "- name | aim | effects".`);
    return {
      name: cells.text("name", 1, 64),
      family: KINDS.find((kind) => family.startsWith(kind)) ?? "dragon",
      isGuardian: family.endsWith("guardian"),
      region: cells.whole("region", 1, REGIONS),
      health: cells.whole("health", 1, MOST_AMOUNT),
      defence: cells.whole("defence", 0, 90),
      dodge: cells.whole("dodge", 0, 90),
      trick: cells.text("trick", 0, 300),
      moves: parts.map((part) => moveOf(new Cells(part, ["name", "aim", "effects"], remarks))),
    };
  });
  const gaps = remarks.hasErrors ? [] : gapsIn(breeds);
  if (gaps.length > 0) remarks.error(null, `a campaign needs ${gaps.join(", and ")}: add a row for each.`);
  return breeds;
}

export function readSkills(lines: Line[], remarks: Remarks): Skill[] {
  return entriesOf(lines, remarks).map(({ head, parts: [stray] }) => {
    if (stray) remarks.error(stray.number, "a skill is one line: take the dash away.");
    const cells = new Cells(head, ["name", "class", "level", "mana", "aim", "effects"], remarks);
    const move = moveOf(cells);
    const { steal, vanish } = move.effects;
    if (steal || vanish || move.aim === "weakest")
      cells.fail("steal, vanish and weakest are for monsters only.");
    return {
      ...move,
      class: cells.word("class", CLASSES) ?? "warrior",
      level: cells.whole("level", 1, TOP_LEVEL),
      mana: cells.whole("mana", 0, MOST_AMOUNT),
    };
  });
}

export function readEvents(lines: Line[], remarks: Remarks): Happening[] {
  return entriesOf(lines, remarks).map(({ head, parts }) => {
    const cells = new Cells(head, ["name", "kind", "story"], remarks);
    if (parts.length < 2 || parts.length > MOST_OPTIONS)
      cells.fail(`an event has 2 to ${MOST_OPTIONS} options below it, each as "- name | outcomes".`);
    return {
      name: cells.text("name", 1, 64),
      isCamp: cells.word("kind", ["event", "camp"]) === "camp",
      text: cells.text("story", 0, 300),
      options: parts.map((part) => {
        const option = new Cells(part, ["name", "outcomes"], remarks);
        const gives = option.amounts("outcome", OUTCOMES, ["battle"], -MOST_AMOUNT);
        if ((gives.experience ?? 0) < 0) option.fail("experience cannot be taken away.");
        if (part === parts.at(-1) && !isFree(gives))
          option.fail(
            "the last option must be open to every party: put one last that costs no rubles and starts no battle.",
          );
        return { name: option.text("name", 1, 64), gives };
      }),
    };
  });
}
