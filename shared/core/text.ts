import { refusal } from "./refusal.ts";

/** Terminal escape sequences, taken whole so that their parameters do not stay behind as litter. */
// oxlint-disable-next-line no-control-regex
const ESCAPES = /(?:\u001b\[|\u009b)[0-?]*[ -/]*[@-~]|\u001b\][^\u0007\u001b]*(?:\u0007|\u001b\\)/gu;
/** Controls, halves of surrogate pairs, and the marks that reorder the text around them. */
const CONTROLS = /[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069\u200b\ufeff]/gu;
const VISIBLE = /[^\s\p{Default_Ignorable_Code_Point}\p{M}\u2800]/u;
/** The longest real characters, such as a kiss with two skin tones, take 15 UTF-16 units. */
const UNITS_PER_CHARACTER = 16;

let segmenter: Intl.Segmenter | undefined;

/** One line of text that is safe to show anywhere as text. */
export function cleanText(text: string): string {
  return text
    .replace(ESCAPES, "")
    .replace(/[\t\n\r]/g, " ")
    .replace(CONTROLS, "")
    .replace(/\s+/g, " ")
    .trim()
    .normalize("NFC");
}

/** A piece of somebody's input, short and clean enough to quote in a message. */
export function excerpt(text: string, length = 40): string {
  return cleanText(text.slice(0, length)) + (text.length > length ? "…" : "");
}

/** Whether the text has at most `most` characters as a reader counts them. */
export function fits(text: string, most: number): boolean {
  if (text.length <= most) return true;
  if (text.length > most * UNITS_PER_CHARACTER) return false;
  segmenter ??= new Intl.Segmenter();
  return Array.from(segmenter.segment(text)).length <= most;
}

/** Cleans a name or a chat line, and refuses one that is blank or too long. */
export function readLine(text: string, what: string, most: number): string {
  const line = cleanText(text);
  if (!VISIBLE.test(line)) throw refusal("bad-request", `${what} needs at least one visible character.`);
  if (!fits(line, most)) throw refusal("bad-request", `${what} can have at most ${most} characters.`);
  return line;
}

/** A number with its noun: `1 mine`, `2 mines`. */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** `0:07`, `16:40`, `1:02:03`: a duration with no cap. */
export function clockText(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const two = (n: number): string => String(n).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const lead = minutes < 60 ? String(minutes) : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`;
  return `${lead}:${two(seconds % 60)}`;
}
