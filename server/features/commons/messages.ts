// Reads what a walker sends to a scene.
import { z } from "zod";
import { parse } from "../../../shared/core/parse.ts";
import { refusal } from "../../../shared/core/refusal.ts";
import { excerpt, readLine } from "../../../shared/core/text.ts";
import type { Incoming } from "../../transport/messages.ts";

const SAY = z.object({ text: z.string() });
const LOOK = z.object({ look: z.int().min(0).max(255) });
const KNOCK = z.object({ over: z.string().max(32).optional() });

export type Wish =
  | { type: "say"; text: string }
  | { type: "look"; look: number }
  | { type: "knock"; over?: string | undefined };

/** Refuses what is no message of a scene. */
export function readWish({ type, body }: Incoming, chatCharacters: number): Wish {
  if (type === "say")
    return { type, text: readLine(parse(SAY, body, "message").text, "A chat line", chatCharacters) };
  if (type === "look") return { type, ...parse(LOOK, body, "message") };
  if (type === "knock") return { type, ...parse(KNOCK, body ?? {}, "message") };
  throw refusal(
    "bad-request",
    `A scene takes no message "${excerpt(type)}". It takes input, clock, say, look and knock.`,
  );
}
