import type { core, ZodType } from "zod";
import { refusal } from "./refusal.ts";
import { excerpt } from "./text.ts";

/** The mistakes that a player can make in a form. For the rest, zod's own words serve a programmer. */
function inPlainWords(issue: core.$ZodRawIssue): string | undefined {
  if (issue.code === "invalid_type" && issue.expected === "int") return "must be a whole number";
  if (issue.code !== "too_big" && issue.code !== "too_small") return undefined;
  const bound =
    issue.code === "too_big"
      ? `${issue.inclusive === false ? "less than" : "at most"} ${issue.maximum}`
      : `${issue.inclusive === false ? "more than" : "at least"} ${issue.minimum}`;
  if (issue.origin === "string") return `must have ${bound} characters`;
  return issue.origin === "number" || issue.origin === "int" ? `must be ${bound}` : undefined;
}

/** Parses input at the edge. Bad input is refused with the field and the reason. */
export function parse<T>(schema: ZodType<T>, value: unknown, what: string): T {
  // Until its `error` is read, a failed result holds the value through every minor collection, and slows them.
  const result = schema.safeParse(value);
  if (!result.error) return result.data;
  // A second time, since options would slow down the parsing of every good message.
  const { error = result.error } = schema.safeParse(value, { error: inPlainWords });
  const reasons = error.issues.slice(0, 3).map(({ path, message }) => {
    const place = [what, ...path.map(String)].filter(Boolean).join(".");
    return excerpt(place === "" ? message : `${place}: ${message}`, 300);
  });
  throw refusal("bad-request", reasons.join("; "));
}
