// Zod schemas as the description's JSON Schemas.
import { z, type ZodType } from "zod";
import type { Game } from "../../shared/core/game.ts";
import { requests } from "../rooms/requests.ts";
import { replies } from "../http/replies.ts";

type Schema = z.core.JSONSchema.BaseSchema;

const pathTo = (name: string): string => `#/components/schemas/${name}`;
const nameOf = ({ id }: Game, part: "config" | "action"): string => `${id.replace(/[^\w.-]/g, "_")}.${part}`;
const ofGame = (game: Game, part: "config" | "action"): Schema => ({ $ref: pathTo(nameOf(game, part)) });

/** Read as input, objects stay open, as they must: a later release may add a field to a reply. */
function convert(schema: ZodType, names: Map<unknown, string>): Schema {
  const { $schema: _dialect, ...converted } = z.toJSONSchema(schema, {
    io: "input",
    override({ zodSchema, jsonSchema }) {
      // Such a list is what the settings form offers, besides an upload.
      if (jsonSchema.upload && jsonSchema.enum)
        [jsonSchema.examples, jsonSchema.enum] = [jsonSchema.enum, undefined];
      const name = names.get(zodSchema);
      if (name === undefined) return;
      for (const key of Object.keys(jsonSchema)) delete jsonSchema[key];
      jsonSchema.$ref = pathTo(name);
    },
  });
  return converted;
}

/** The replies by name, leaving one out so that it does not refer to itself. */
function replyNames(but?: string): Map<unknown, string> {
  return new Map(Object.entries(replies).flatMap(([name, schema]) => (name === but ? [] : [[schema, name]])));
}

export function replySchema(reply: ZodType): Schema {
  return convert(reply, replyNames());
}

/** A route takes any config or action, and leaves it to the room's game. The description says what that takes. */
export function bodySchema(body: ZodType, games: readonly Game[]): Schema {
  const schema = convert(body, new Map());
  const ofAnyGame = (part: "config" | "action"): Schema => ({
    ...schema,
    properties: { ...schema.properties, [part]: { anyOf: games.map((game) => ofGame(game, part)) } },
  });
  if (body === requests.act) return ofAnyGame("action");
  if (body === requests.settings) return ofAnyGame("config");
  if (body !== requests.newMatch) return schema;
  return {
    ...schema,
    oneOf: games.map((game) => ({
      title: game.title,
      properties: { game: { const: game.id }, config: ofGame(game, "config") },
    })),
  };
}

export function namedSchemas(games: readonly Game[]): Record<string, Schema> {
  const named: Record<string, Schema> = {};
  for (const [name, reply] of Object.entries(replies)) named[name] = convert(reply, replyNames(name));
  for (const game of games) {
    for (const part of ["config", "action"] as const) {
      const name = nameOf(game, part);
      // A recursive schema refers to itself as "#", which is now the whole description.
      const json = JSON.stringify(convert(game[part], new Map())).replaceAll(
        '"$ref":"#',
        `"$ref":"${pathTo(name)}`,
      );
      named[name] = JSON.parse(json) as Schema;
    }
  }
  return named;
}
