import { z, type ZodType } from "zod";
import type { Route } from "../../server/http/route.ts";
import { code, sentence, table } from "./markdown.ts";

type Schema = z.core.JSONSchema.JSONSchema;
type Described = Route & Required<Pick<Route, "docs">>;

const schemaOf = (type: ZodType, io: "input" | "output"): Schema =>
  z.toJSONSchema(type, { io, unrepresentable: "any" });

/** The names of its outermost fields, as in `[{seat, name?}]`. */
function shapeOf(schema: Schema, root = schema): string {
  if (schema.$ref) return shapeOf(root.$defs?.[schema.$ref.replace("#/$defs/", "")] ?? {}, root);
  if (schema.type === "array") return `[${shapeOf(schema.items as Schema, root)}]`;
  const keysOfRecord = (schema.propertyNames as Schema | undefined)?.enum?.map(String);
  const names = keysOfRecord ?? Object.keys(schema.properties ?? {});
  return `{${names.map((name) => (schema.required?.includes(name) ? name : `${name}?`)).join(", ")}}`;
}

function rowOf({ at, docs, caller: { token }, body, reply, status }: Described): string[] {
  const sent = body && schemaOf(body, "input");
  const fields = Object.entries((sent?.properties ?? {}) as Record<string, Schema>);
  const notes = [
    sentence(docs.summary),
    docs.description,
    ...fields.map(([name, { description }]) => description && `${code(name)}: ${description}`),
    docs.conflict && `**409**: ${docs.conflict}`,
  ];
  const answer = reply ? code(shapeOf(schemaOf(reply, "output"))) : docs.media?.map(code).join(", ");
  return [
    code(at),
    token ? token.name + (token.isOptional ? ", or none" : "") : "",
    [sent && code(shapeOf(sent)), "→", status, answer].filter(Boolean).join(" "),
    notes.filter(Boolean).join(" "),
  ];
}

export function describeRoutes(routes: readonly Route[]): string {
  const described = routes.filter((route): route is Described => route.docs !== undefined);
  const tokens = new Map(
    described.flatMap(({ caller: { token } }) => (token ? [[token.name, token.description]] : [])),
  );
  const sections = [...Map.groupBy(described, ({ docs }) => docs.tag)].flatMap(([tag, group]) => [
    `## ${tag}`,
    table(["Route", "Token", "Body → reply", "Does"], group.map(rowOf)),
  ]);
  return [table(["Token", "Is"], [...tokens]), ...sections].join("\n\n");
}
