import type { ZodType } from "zod";
import { refusal } from "./refusal.ts";
import { excerpt } from "./text.ts";

/** Parses input at the edge. Bad input is refused with the field and the reason. */
export function parse<T>(schema: ZodType<T>, value: unknown, what: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const reasons = result.error.issues.slice(0, 3).map(({ path, message }) => {
    const place = [what, ...path.map(String)].filter(Boolean).join(".");
    return excerpt(place === "" ? message : `${place}: ${message}`, 300);
  });
  throw refusal("bad-request", reasons.join("; "));
}
