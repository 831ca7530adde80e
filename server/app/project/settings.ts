// The `parea` block of a project's package.json.
import { z } from "zod";
import { cleanText } from "../../../shared/core/text.ts";
import { Failure } from "../../base/failure.ts";
import { SHIPPED_IDS } from "../games.ts";
import { FEATURE_NAMES } from "../options.ts";

const EXAMPLE = `{"games": [{"rules": "src/rules.ts", "page": "src/play.tsx"}]}`;
const KEEPABLE = [...SHIPPED_IDS, ...FEATURE_NAMES];

const file = z.string();
/** As a content security policy writes it. */
const source = z
  .string()
  .regex(
    /^(?:https?|wss?):\/\/(?:\*\.)?[\w.-]+(?::(?:\d+|\*))?\/?$/,
    "Give an origin such as https://example.org.",
  )
  .transform((origin) => origin.replace(/\/$/, ""));

const SETTINGS = z
  .strictObject({
    games: z
      .array(
        z.strictObject({
          rules: file,
          page: file.optional(),
          lobby: file.optional(),
          server: file.optional(),
        }),
      )
      .min(1),
    title: z.string().transform(cleanText).pipe(z.string().min(1).max(80)).optional(),
    logo: file.optional(),
    stylesheet: file.optional(),
    keep: z.array(z.enum(KEEPABLE)).optional(),
    allow: z
      .strictObject({
        connect: z.array(source).optional(),
        framedBy: z.array(source).optional(),
        wasm: z.boolean().optional(),
      })
      .optional(),
  })
  // A project with a title is a site of its own. Without one it is Parea with more games.
  .transform(({ keep, ...rest }) => ({ ...rest, keep: keep ?? (rest.title === undefined ? KEEPABLE : []) }));

export type ProjectSettings = z.output<typeof SETTINGS>;

export function readSettings(block: unknown): ProjectSettings {
  const { data, error } = SETTINGS.safeParse(block);
  if (data) return data;
  const { path = [], message = "" } = error.issues[0] ?? {};
  const advice = path.length === 0 || path[0] === "games" ? ` "parea" must be like ${EXAMPLE}.` : "";
  throw new Failure(
    `In package.json, ${["parea", ...path].join(".")}: ${message.replace(/\.?$/, ".")}${advice}`,
  );
}
