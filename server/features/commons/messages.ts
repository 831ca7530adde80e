// Reads what a walker sends to a scene.
import { Protocol } from "@colyseus/core";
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
    `A scene takes no message "${excerpt(String(type))}". It takes say, look and knock.`,
  );
}

/** An input is its code, then a field's number and a byte for each axis that has changed. Colyseus would log any other. */
export function isPush(frame: Buffer): boolean {
  if (frame[0] !== Protocol.ROOM_INPUT_RELIABLE || frame.length > 5 || frame.length % 2 === 0) return false;
  return frame.every((byte, i) => i % 2 === 0 || (byte & 0x7f) <= 1);
}
