export interface Line {
  /** Counted from 1, blank lines included. */
  number: number;
  text: string;
}

/** From the first to the last character that a spreadsheet or an editor would not have added. */
const CONTENT = /[^\s,;"'“”](?:.*[^\s,;"'“”])?/s;
/** Zero-width marks, and the Ctrl-Z with which DOS ended a file. */
// oxlint-disable-next-line no-control-regex
const INVISIBLE = /[\p{Cf}\u001a]/gu;

/** The lines that have something on them, without the padding and the quotes around it. */
export function linesOf(text: string): Line[] {
  const lines: Line[] = [];
  text
    .normalize("NFKC")
    .replace(INVISIBLE, "")
    .split(/\r\r\n|\r\n|[\r\n\u0085\u2028\u2029]/)
    .forEach((line, i) => {
      const content = CONTENT.exec(line)?.[0];
      if (content !== undefined) lines.push({ number: i + 1, text: content });
    });
  return lines;
}

/** A row without what stands between its cells. */
export function cellsOf(line: Line): string {
  return line.text.replace(/[\s,;|"']/g, "");
}
