// What OBJ and MTL files have in common: a keyword and its words on each line.
import { decodeText } from "../../core/decode-text.ts";
import { excerpt } from "../../core/text.ts";
import { BadLine, type Remark } from "../files/lines.ts";

/** After this many, a file is something else altogether, and the rest is not read. */
const MOST_ERRORS = 20;

/** Gives each statement to `read`, which may throw a `BadLine`. Keywords come in lower case. */
export function readStatements(
  bytes: Uint8Array,
  read: (keyword: string, words: string[], line: number) => void,
): Remark[] {
  const errors: Remark[] = [];
  let [line, first, statement] = [0, 1, ""];
  for (const [, written = "", end] of decodeText(bytes).matchAll(/([^\r\n]*)(\r\n|[\r\n]|$)/g)) {
    line++;
    const code = withoutComment(written.trim());
    const goesOn = code.endsWith("\\");
    statement += goesOn ? `${code.slice(0, -1)} ` : code;
    if (goesOn && end !== "") continue;
    const [keyword = "", ...words] = statement.trim().split(/\s+/);
    try {
      read(keyword.toLowerCase(), words, first);
    } catch (error) {
      if (!(error instanceof BadLine)) throw error;
      if (errors.push({ line: first, message: error.message }) === MOST_ERRORS) break;
    }
    [first, statement] = [line + 1, ""];
  }
  return errors;
}

/** Names may hold a `#`, as 3ds Max's `Material_#25` and `Material #25` do. After a name, a comment's stands apart. */
function withoutComment(line: string): string {
  const naming = /^(?:usemtl|newmtl|mtllib|map_kd)\s+\S/i.exec(line)?.[0] ?? "";
  const at = line.slice(naming.length).search(naming === "" ? /#/ : /\s#(?!\d)/);
  return at < 0 ? line : line.slice(0, naming.length + at).trim();
}

export function numbersIn(words: string[], counts: number[], form: string): number[] {
  const numbers = words.map((word) => {
    if (/^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i.test(word) && Math.abs(Number(word)) < 1e30)
      return Number(word);
    const hint = /^[+-]?\d+,\d+$/.test(word) ? " (decimals take a point)" : "";
    throw new BadLine(`"${excerpt(word)}" is not a number${hint}.`);
  });
  if (counts.includes(numbers.length)) return numbers;
  throw new BadLine(`It should read "${form}".`);
}
