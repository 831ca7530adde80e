// The kinds of value that a line of a content file can hold.
import { cleanText, excerpt } from "../../core/text.ts";
import { faultInName } from "../names.ts";

/** Finishes a sentence that starts with the field's name. */
export class BadValue extends Error {}

export interface Field<Value = unknown> {
  /** What an editor needs to offer it. */
  input:
    | { type: "number"; least: number; most: number }
    | { type: "choice"; choices: readonly string[] }
    | { type: "flag" | "name" | "text" };
  read(text: string, warn: (message: string) => void): Value;
  write(value: Value): string;
}

const FARTHEST = 1_000_000;

function numberIn(text: string): number {
  if (/^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i.test(text)) return Number(text) + 0;
  if (text === "") throw new BadValue("is missing");
  const hint = /^[+-]?\d+,\d+$/.test(text) ? " (decimals take a point)" : "";
  throw new BadValue(`must be a number, not "${excerpt(text)}"${hint}`);
}

export function number(least = -FARTHEST, most = FARTHEST): Field<number> {
  return {
    input: { type: "number", least, most },
    read(text) {
      const value = numberIn(text);
      if (value >= least && value <= most) return value;
      throw new BadValue(`must be from ${least} to ${most}, not ${excerpt(text)}`);
    },
    write: (value) => String(Number(value.toFixed(6))),
  };
}

export function whole(least: number, most: number): Field<number> {
  const field = number(least, most);
  return {
    ...field,
    read(text, warn) {
      const value = field.read(text, warn);
      if (Number.isInteger(value)) return value;
      throw new BadValue(`must be a whole number, not ${excerpt(text)}`);
    },
  };
}

/** A share of something, such as a volume. One past its end has an obvious meaning, so it is only a warning. */
export function level(most: number): Field<number> {
  return {
    ...number(0, most),
    read(text, warn) {
      const value = numberIn(text);
      const kept = Math.min(most, Math.max(0, value));
      if (kept !== value) warn(`goes from 0 to ${most}, so ${excerpt(text)} is read as ${kept}`);
      return kept;
    },
  };
}

export function choice<Word extends string>(...choices: Word[]): Field<Word> {
  return {
    input: { type: "choice", choices },
    read(text) {
      const word = choices.find((known) => known === text.toLowerCase());
      if (word !== undefined) return word;
      throw new BadValue(`must be ${choices.join(" or ")}, not "${excerpt(text)}"`);
    },
    write: (word) => word,
  };
}

export const flag: Field<boolean> = {
  input: { type: "flag" },
  read(text) {
    if (/^(?:t|true|f|false)$/i.test(text)) return /^t/i.test(text);
    throw new BadValue(`must be t or f, not "${excerpt(text)}"`);
  },
  write: (value) => (value ? "t" : "f"),
};

export const name: Field<string> = {
  input: { type: "name" },
  read(text) {
    const fault = faultInName(text);
    if (fault) throw new BadValue(fault);
    return text;
  },
  write: (text) => text,
};

/** Words for people. They take the rest of the line, separators and all. */
export function words(most: number): Field<string> {
  return {
    input: { type: "text" },
    read(text) {
      if (text.length > most) throw new BadValue(`can have at most ${most} characters`);
      if (cleanText(text) === "") throw new BadValue("is missing");
      return cleanText(text);
    },
    // Two slashes would start a comment. A zero-width space parts them, and reading drops it.
    write: (text) => cleanText(text).replaceAll(/\/(?=\/)/g, "/\u200b"),
  };
}

/** Files number the object layers 0, 1 and 2. Some count from 1, so a 3 is the top one too. */
export const layer: Field<number> = {
  ...whole(0, 2),
  read: (text, warn) => Math.min(2, whole(0, 3).read(text, warn)),
};
