import { z, type ZodType } from "zod";
import type { Random } from "./random.ts";

interface JsonSchema {
  type?: string;
  const?: unknown;
  enum?: unknown[];
  oneOf?: JsonSchema[];
  anyOf?: JsonSchema[];
  properties?: Record<string, JsonSchema>;
  required?: string[];
  items?: JsonSchema;
  minItems?: number;
  minimum?: number;
  maximum?: number;
}

/** Gives a function that makes values which the schema accepts, and `undefined` when a try misses. */
export function valuesOf<T>(schema: ZodType<T>): (random: Random) => T | undefined {
  const shape = z.toJSONSchema(schema, { io: "input" }) as JsonSchema;
  return (random) => schema.safeParse(arbitrary(shape, random)).data;
}

/** A value that fits the schema. Numbers lean to the low end of their range, where most legal moves are. */
function arbitrary(schema: JsonSchema, random: Random): unknown {
  if ("const" in schema) return schema.const;
  if (schema.enum) return random.pick(schema.enum);
  const choices = schema.oneOf ?? schema.anyOf;
  if (choices) return arbitrary(random.pick(choices), random);
  switch (schema.type) {
    case "object":
      return Object.fromEntries(
        Object.entries(schema.properties ?? {})
          .filter(([key]) => schema.required?.includes(key) || random.chance(0.5))
          .map(([key, field]) => [key, arbitrary(field, random)]),
      );
    case "array":
      return Array.from({ length: (schema.minItems ?? 0) + random.below(3) }, () =>
        arbitrary(schema.items ?? {}, random),
      );
    case "integer":
    case "number": {
      const min = Math.ceil(Math.max(schema.minimum ?? -1, -1));
      const reach = random.pick([2, 4, 8, 32, 1000]);
      return random.between(min, Math.floor(Math.min(schema.maximum ?? Infinity, min + reach)));
    }
    case "boolean":
      return random.chance(0.5);
    case "string":
      return random.pick(["a", "Ζωή", "__proto__", "<b>", " "]);
    default:
      return null;
  }
}
