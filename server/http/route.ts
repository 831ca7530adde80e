// A route is declared once. The server, the OpenAPI description and the fuzzer all read the declaration.
import type { Request, RequestHandler, Response } from "express";
import type { ZodType } from "zod";
import { refusal } from "../../shared/core/refusal.ts";
import type { RateLimiter } from "../base/rate-limiter.ts";

/** Who may call a route. `identify` refuses anybody else, before the body is read. */
export interface Caller<Who> {
  /** The bearer token that it takes, by its name and meaning in the description. */
  token?: { name: string; description: string; isOptional?: boolean };
  /** Whether it reads the `Parea-Guest` header. */
  guest?: "optional" | "required";
  /** Whether it reads the `Parea-Account` header. */
  account?: boolean;
  identify(request: Request, response: Response): Who | Promise<Who>;
}

export const anyone: Caller<void> = { identify() {} };

export interface Call<Who, Body> {
  who: Who;
  body: Body;
  request: Request;
  response: Response;
}

export interface Route<Who = unknown, Body = unknown, Reply = unknown> {
  /** The method, and the path as Express has it. */
  at: `${"GET" | "POST" | "PUT" | "DELETE"} /${string}`;
  /** A route without this is internal: it is for a page, or for another host. */
  docs?: {
    id: string;
    tag: string;
    summary: string;
    description?: string;
    /** When it answers 409. */
    conflict?: string;
    /** The media types of replies that are not JSON. */
    media?: string[];
  };
  caller: Caller<Who>;
  /** Each call counts against these, by its address. */
  limits?: RateLimiter<string>[];
  /** Runs first, to make the request wait or to pass it to another process. */
  before?: RequestHandler;
  /** The body as JSON. */
  body?: ZodType<Body>;
  /** The most bytes of a body that is a file. The handler finds it in `request.body`. */
  upload?: number;
  status?: 201;
  reply?: ZodType<Reply>;
  /** What it returns is sent as JSON, and nothing as `{}`, unless it has answered through `response`. */
  handle(call: Call<Who, Body>): NoInfer<Reply> | void | Promise<NoInfer<Reply> | void>;
}

/** Checks the handler against the caller and the schemas, which the server then has no need to know. */
export function route<Who, Body, Reply>(declared: Route<Who, Body, Reply>): Route {
  return declared;
}

export function tokenOf(request: Request): string | undefined {
  const header = request.get("Authorization");
  if (header === undefined) return undefined;
  const token = /^Bearer +(\S+)$/i.exec(header)?.[1];
  if (token === undefined) throw refusal("bad-token", `Send the token as "Authorization: Bearer TOKEN".`);
  return token;
}

/** Who counts as one for the limits. One IPv6 customer has a whole /64. */
export function addressOf(request: Request): string {
  const address = (request.ip ?? "").replace(/^::ffff:(?=\d+\.)/i, "");
  if (!address.includes(":") || /^(?:f[cde]|::1$)/i.test(address)) return address;
  const [head = [], tail = []] = address.split("::").map((half) => half.split(":").filter(Boolean));
  const zeros = Array.from({ length: Math.max(0, 8 - head.length - tail.length) }, () => "0");
  return [...head, ...zeros, ...tail].slice(0, 4).join(":");
}
