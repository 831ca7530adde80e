import { createInterface } from "node:readline";
import { print } from "./output.ts";

/** Prints the question, with no newline, and gives the next line of input without the spaces around it. */
export type Ask = (question: string) => Promise<string>;

class EndOfInput extends Error {}

/** Runs a dialogue on stdin and stdout, piped or on a terminal. The end of input ends it as if it had returned. */
export async function converse(dialogue: (ask: Ask) => Promise<void>): Promise<void> {
  // A terminal echoes and edits the line by itself. The iterator keeps lines that arrive before their question.
  const input = createInterface({ input: process.stdin, terminal: false, crlfDelay: Infinity });
  const lines = input[Symbol.asyncIterator]();
  try {
    await dialogue(async (question) => {
      await print(question);
      const line = await lines.next();
      if (line.done) throw new EndOfInput();
      return line.value.normalize("NFKC").trim();
    });
  } catch (error) {
    if (!(error instanceof EndOfInput)) throw error;
    // Ctrl-D leaves the cursor after the question, where the shell's prompt would land.
    if (process.stdout.isTTY) await print("\n");
  } finally {
    input.close();
    process.stdin.destroy();
  }
}

/** Asks until `read` makes something of the answer, and prints the complaint, if any, after each bad one. */
export async function askUntil<T>(
  ask: Ask,
  question: string,
  read: (answer: string) => T | undefined,
  complaint?: string,
): Promise<T> {
  for (;;) {
    const value = read(await ask(question));
    if (value !== undefined) return value;
    if (complaint !== undefined) await print(`${complaint}\n`);
  }
}
