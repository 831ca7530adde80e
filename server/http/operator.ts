// The routes under /admin, which any feature may add to.
import type { Request } from "express";
import type { Logger } from "pino";
import { z } from "zod";
import { refusal } from "../../shared/core/refusal.ts";
import { isSecret } from "../base/secret.ts";
import { type Caller, route, type Route } from "./route.ts";

const target = z.strictObject({ target: z.string().min(1).max(2000) });
const done = z.object({ done: z.string().describe("What was done, in words.") }).meta({ id: "Done" });

/** Without a token nobody is the operator. */
export function operatorWith(token: string | undefined): Caller<void> {
  return {
    token: { name: "admin", description: "The server's `--admin-token`." },
    identify(request, response) {
      if (token === undefined)
        throw refusal(
          "not-found",
          "This server has no admin routes. To open them, start it with --admin-token.",
        );
      response.set("Cache-Control", "no-store");
      if (isSecret(shownBy(request), token)) return;
      if (request.method === "GET") response.set("WWW-Authenticate", 'Basic realm="Parea admin"');
      throw refusal("bad-token", "This needs the server's admin token.");
    },
  };
}

/** A browser sends a password that it remembers with any page's request, so that way only reads. */
function shownBy(request: Request): string {
  const [, scheme = "", value = ""] = /^(\w+) +(\S+)$/.exec(request.get("Authorization") ?? "") ?? [];
  if (scheme.toLowerCase() === "bearer") return value;
  if (scheme.toLowerCase() !== "basic" || request.method !== "GET") return "";
  return Buffer.from(value, "base64")
    .toString()
    .replace(/^[^:]*:/, "");
}

export interface OperatorCommand {
  name: string;
  id: string;
  summary: string;
  /** Says in words what was done. */
  run(target: string): Promise<string>;
}

/** What one of the operator's commands asks of a running server. */
export function commandRoute(caller: Caller<void>, log: Logger, command: OperatorCommand): Route {
  return route({
    at: `POST /admin/${command.name}`,
    docs: { id: command.id, tag: "Operator", summary: command.summary },
    caller,
    body: target,
    reply: done,
    async handle({ body }) {
      const words = await command.run(body.target);
      log.info({ command: command.name }, "an operator's command was carried out");
      return { done: words };
    },
  });
}
