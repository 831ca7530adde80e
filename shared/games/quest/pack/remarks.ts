import { counted } from "../../../index.ts";

const MOST_TOPICS = 8;
const MOST_LINES_LISTED = 4;

export interface Said {
  warnings: string[];
  errors: string[];
}

interface Topic {
  text: string;
  lines: number[];
}

/** What there is to say about one file. A fault that repeats down a column is told once, with its other lines. */
export class Remarks {
  readonly #file: string;
  readonly #warnings = new Map<string, Topic>();
  readonly #errors = new Map<string, Topic>();

  constructor(file: string) {
    this.#file = file;
  }

  get hasErrors(): boolean {
    return this.#errors.size > 0;
  }

  /** `line` is `null` for the file as a whole. Remarks on the same `topic` are told as one. */
  warn(line: number | null, text: string, topic = text): void {
    note(this.#warnings, line, text, topic);
  }

  error(line: number | null, text: string, topic = text): void {
    note(this.#errors, line, text, topic);
  }

  said(): Said {
    return { warnings: this.#tell(this.#warnings, "warning"), errors: this.#tell(this.#errors, "error") };
  }

  #tell(topics: Map<string, Topic>, what: string): string[] {
    const told = [...topics.values()].slice(0, MOST_TOPICS).map(({ text, lines: [first, ...others] }) => {
      const place = first === undefined ? this.#file : `${this.#file}, line ${first}`;
      const also = ` Likewise on line${others.length > 1 ? "s" : ""} ${listed(others, MOST_LINES_LISTED)}.`;
      return `${place}: ${text}${others.length > 0 ? also : ""}`;
    });
    const untold = topics.size - told.length;
    return untold > 0 ? [...told, `${this.#file} has ${counted(untold, `more ${what}`)}.`] : told;
  }
}

function note(topics: Map<string, Topic>, line: number | null, text: string, key: string): void {
  const topic = topics.get(key) ?? { text, lines: [] };
  topics.set(key, topic);
  if (line !== null && topic.lines.at(-1) !== line) topic.lines.push(line);
}

/** `a, b, c and 4 more`. */
export function listed(items: readonly (string | number)[], most: number): string {
  return items.slice(0, most).join(", ") + (items.length > most ? ` and ${items.length - most} more` : "");
}

/** At most `length` UTF-16 units, which is what the pack's schema counts, and no half of a character. */
export function cut(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/\p{Cs}$/u, "")}…`;
}
