// What a project's code throws, in a form to read: for the workbench, and for the terminal.
import { pathToFileURL } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { type Logger, pino } from "pino";
import { RulesFault } from "../../../shared/core/rules-fault.ts";
import { cleanText } from "../../../shared/core/text.ts";
import type { Fault } from "../../../shared/features/workbench/protocol.ts";
import { messageOf } from "../../base/failure.ts";

/** What `parea dev` adds to an address, so that Node loads an edited module again. */
const EDITION = /\?edition=\d+/g;

/** Of the first cause, which is the project's. Parea's own lines are left out. */
export function faultOf(error: unknown, root: string, match?: string): Fault {
  let cause = error;
  while (cause instanceof Error && cause.cause instanceof Error) cause = cause.cause;
  const base = `${pathToFileURL(root).href}/`;
  const lines = (cause instanceof Error ? (cause.stack ?? "") : "").split("\n");
  const stack = lines
    .filter((line) => line.includes(base) && !line.includes("/node_modules/"))
    .map((line) =>
      decodeURI(line.replace(base, ""))
        .replace(/^\s*at /, "")
        .replace(EDITION, ""),
    );
  const attempt = error instanceof RulesFault ? error.attempt : undefined;
  return {
    message: stripVTControlCharacters(messageOf(error))
      .replaceAll(base, "")
      .replaceAll(`${root}/`, "")
      .replace(EDITION, ""),
    stack,
    match,
    attempt: attempt && { seq: attempt.seq, time: attempt.time, seat: attempt.seat, input: attempt.input },
  };
}

export function faultInWords({ message, stack, attempt }: Fault): string {
  const who = attempt?.seat === null ? "the room" : `seat ${attempt?.seat}`;
  const lines = [
    ...message.split("\n"),
    ...stack.map((place) => `  at ${place}`),
    ...(attempt ? [`  entry ${attempt.seq}, from ${who}: ${JSON.stringify(attempt.input)}`] : []),
  ];
  return lines.map((line) => (/^ */.exec(line)?.[0] ?? "") + cleanText(line)).join("\n");
}

/** A log for a person at a terminal. `onThrow` hears of each fault of the rules. */
export function readableLog(level: string, root: string, onThrow: (fault: Fault) => void): Logger {
  function logMethod([first, second]: unknown[]): void {
    const { err, ...fields } = (typeof first === "object" ? first : {}) as { err?: unknown; match?: string };
    const fault = err === undefined ? null : faultOf(err, root, fields.match);
    if (fault && err instanceof RulesFault) {
      onThrow(fault);
      return console.error(`\n${faultInWords(fault)}`);
    }
    const details = Object.entries(fields).map(([name, value]) => `${name}=${JSON.stringify(value)}`);
    console.error([cleanText(String(second ?? first)), ...details].join(" "));
    if (fault) console.error(fault.stack.length > 0 ? faultInWords(fault) : err);
  }
  return pino({ level, hooks: { logMethod } });
}
