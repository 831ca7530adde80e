// The sign-in of the program that runs the server.
import type { IncomingMessage } from "node:http";
import { z } from "zod";
import type { Limits } from "../../shared/core/limits.ts";
import { refusal } from "../../shared/core/refusal.ts";
import { cleanText, excerpt, fits } from "../../shared/core/text.ts";
import { TooLate, withinTime } from "../base/clock.ts";
import { messageOf } from "../base/failure.ts";
import type { Services } from "../rooms/services.ts";

export const LONGEST_IDENTIFY_MS = 5000;

/** Somebody in the program's own sign-in. */
export interface User {
  id: string;
  /** Without one, they type a name as a guest does. */
  name?: string;
}

export const userSchema = z.object({
  id: z.coerce
    .string()
    .regex(
      /^(?!undefined$|null$|\[object )[^\p{Cc}\p{Cs}]{1,200}$/u,
      "expected an id of 1 to 200 characters",
    ),
  name: z.string().nullish(),
});

/** Nobody can be asked to type this name again, so it is made to fit. */
export function userName(name: string | null | undefined, limits: Limits): string | undefined {
  const [line, most] = [cleanText(name ?? ""), limits.nameCharacters];
  return (fits(line, most) ? line : excerpt(line, most - 1)) || undefined;
}

export type SignIn = (request: IncomingMessage) => Promise<User | null>;

export function signInWith(identify: (request: IncomingMessage) => unknown, services: Services): SignIn {
  const { clock, log, limits } = services;
  let lastFailure = "";
  return async (request) => {
    try {
      const given = await withinTime(clock, LONGEST_IDENTIFY_MS, () => identify(request));
      if (given === null || given === undefined) return null;
      const { id, name } = userSchema.parse(given);
      return { id, name: userName(name, limits) };
    } catch (error) {
      // To throw is how a program turns guests away, so the same words are logged once.
      if (messageOf(error) !== lastFailure) log.warn({ err: error }, "identify failed");
      lastFailure = messageOf(error);
      throw error instanceof TooLate
        ? refusal("unavailable", "The sign-in could not be checked in time.", 2)
        : refusal("needs-sign-in", "Sign in first.");
    }
  };
}
