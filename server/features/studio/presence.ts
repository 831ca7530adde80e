import { z } from "zod";
import { parse } from "../../../shared/core/parse.ts";
import { type Refusal, refusal } from "../../../shared/core/refusal.ts";
import { MOST_PRESENCE_CHARACTERS, type Presence } from "../../../shared/features/studio/protocol.ts";

const DEEPEST = 32;
const PRESENCE = z.looseObject({ cursor: z.object({ x: z.number(), y: z.number() }).nullish() });

function tooLarge(): Refusal {
  return refusal("too-large", `A presence can have at most ${MOST_PRESENCE_CHARACTERS} characters of JSON.`);
}

/** As plain JSON. MessagePack has values that JSON lacks, and can name a large part many times in a few bytes. */
export function readPresence(body: unknown): Presence {
  const depths = new Map<unknown, number>();
  let leastLength = 0;
  const text = JSON.stringify(
    parse(PRESENCE, body, "message"),
    function (this: unknown, key, value: unknown) {
      const depth = (depths.get(this) ?? 0) + 1;
      if (depth > DEEPEST || typeof value === "bigint")
        throw refusal("bad-request", `A presence is JSON, nested at most ${DEEPEST} deep.`);
      leastLength += (Array.isArray(this) ? 0 : key.length) + (typeof value === "string" ? value.length : 1);
      if (leastLength > MOST_PRESENCE_CHARACTERS) throw tooLarge();
      if (typeof value !== "object" || value === null) return value;
      // A copy, so that a part which holds itself runs into the limit of depth.
      const copy = Array.isArray(value) ? [...(value as unknown[])] : { ...value };
      depths.set(copy, depth);
      return copy;
    },
  );
  if (text.length > MOST_PRESENCE_CHARACTERS) throw tooLarge();
  return JSON.parse(text) as Presence;
}
