import { refusal } from "../../shared/core/refusal.ts";

const DEEPEST_JSON = 32;
/** Reading takes time for each object and list, and three bytes make one. */
const MOST_JSON_PARTS = 20_000;
const [QUOTE, ESCAPE, LIST, LIST_END, OBJECT, OBJECT_END] = Buffer.from('"\\[]{}');

/** Looks at a body before it is parsed. Deep nesting is slow to read, and overflows the stack of what walks it. */
export function requirePlainJson(body: Buffer): void {
  let [depth, parts, isInString] = [0, 0, false];
  for (let i = 0; i < body.length; i++) {
    const byte = body[i];
    if (byte === QUOTE) isInString = !isInString;
    else if (isInString) i += Number(byte === ESCAPE);
    else if (byte === LIST_END || byte === OBJECT_END) depth--;
    else if (byte === LIST || byte === OBJECT) {
      if (++depth > DEEPEST_JSON)
        throw refusal("bad-request", `A body can be nested at most ${DEEPEST_JSON} deep.`);
      if (++parts > MOST_JSON_PARTS)
        throw refusal("too-large", `A body can have at most ${MOST_JSON_PARTS} objects and lists.`);
    }
  }
}
