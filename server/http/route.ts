import type { ZodType } from "zod";

export const TOKENS = {
  seat: "A seat's token, from taking the seat.",
  account: "An account's token, from signing up or in.",
  ticket: "A quick match ticket. Once there is a room, it is the seat's token.",
  listing: "A key of 16 characters or more, which the listed host makes up.",
  admin: "The server's `--admin-token`.",
};

/** One route, as the description tells it. */
export interface Operation {
  /** The method, and the path as Express has it. */
  route: `${"GET" | "POST"} /${string}`;
  summary: string;
  description?: string;
  token?: keyof typeof TOKENS;
  /** It also answers without the token. */
  isOpen?: true;
  /** Whether it reads the `Parea-Guest` header. */
  guest?: "optional" | "required";
  /** The very schema that the route parses its body with. */
  body?: ZodType;
  status?: 201;
  /** The reply as JSON. */
  reply?: ZodType;
  /** The media types of replies that are not JSON. */
  media?: string[];
  /** When it answers 409. */
  conflict?: string;
}

/** By their ids. */
export type Operations = Record<string, Operation>;
