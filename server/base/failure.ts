/** Something that the person at the terminal can mend. It is printed as one line, with no stack trace. */
export class Failure extends Error {}

export function messageOf(error: unknown): string {
  // A name with several addresses fails once for each, and has no message of its own.
  if (error instanceof AggregateError && error.message === "") return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}

/** A service's URL as it may be printed. The query goes too, since a password can be there. */
export function withoutPassword(url: string): string {
  return url.replace(/[?#].*/s, "").replace(/\/\/.*@/s, "//");
}
