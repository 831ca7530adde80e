// A stand-in for your own sign-in: it believes any name. Parea needs only `userOf`.
import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import cookieSession from "cookie-session";
import express, { type Request, Router } from "express";
import type { User } from "parea/server";

export function userOf(request: Request): User | null {
  return request.session?.user ?? null;
}

export function signIn(data: string): Router {
  const router = Router();
  router.use(cookieSession({ secret: cookieKey(data), sameSite: "lax" }));

  router.get("/me", (request, response) => {
    response.json(userOf(request));
  });

  router.post("/sign-in", express.urlencoded(), (request, response) => {
    const name = String(request.body?.name ?? "")
      .trim()
      .slice(0, 32);
    request.session = name === "" ? null : { user: { id: name.toLowerCase(), name } };
    // Back to the invitation, if there was one.
    response.redirect(`/?${new URLSearchParams({ room: String(request.body?.room ?? "") })}`);
  });

  router.post("/sign-out", (request, response) => {
    request.session = null;
    response.redirect("/");
  });
  return router;
}

/** It is kept, so that a restart signs nobody out. */
function cookieKey(data: string): string {
  const path = join(data, "cookie-key");
  mkdirSync(data, { recursive: true });
  if (!existsSync(path)) writeFileSync(path, randomBytes(32).toString("hex"), { mode: 0o600 });
  return readFileSync(path, "utf8");
}
