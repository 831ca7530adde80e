import { cleanText } from "../../../shared/core/text.ts";
import { Failure } from "../failure.ts";

/** Whoever read the output has gone, as with `parea … | head`. The command ends there, and says nothing. */
export class OutputClosed extends Error {}

/** Writes to stdout and waits until it is taken, so that a slow reader holds the command back. */
export function print(text: string): Promise<void> {
  return new Promise((resolve, reject) => {
    process.stdout.write(text, (error?: NodeJS.ErrnoException | null) => {
      if (!error) resolve();
      else if (error.code === "EPIPE" || error.code === "ECONNRESET") reject(new OutputClosed());
      else reject(new Failure(`The output cannot be written: ${error.message}`));
    });
  });
}

export function warn(text: string): void {
  console.error(`parea: warning: ${cleanText(text)}`);
}

/** Shows a line on a terminal until the next call; empty text wipes it. Elsewhere it shows nothing. */
export function showProgress(text: string): void {
  if (process.stderr.isTTY && process.env.TERM !== "dumb") process.stderr.write(`\r\u001b[K${text}`);
}

/** Prints lines that may hold users' text. */
export function printLines(lines: string[]): Promise<void> {
  return print(lines.map((line) => `${cleanText(line)}\n`).join(""));
}
