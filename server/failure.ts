/** Something that the person at the terminal can mend. It is printed as one line, with no stack trace. */
export class Failure extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
