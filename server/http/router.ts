import express, { type Request, type RequestHandler, type Response, Router } from "express";
import { parse } from "../../shared/core/parse.ts";
import type { Services } from "../rooms/services.ts";
import { bodyTooLarge } from "./errors.ts";
import { jsonBodies } from "./json-bodies.ts";
import { addressOf, type Route } from "./route.ts";

/** Each route's steps in order: the body's stated size, the limits, who calls, the body, and the handler. */
export function routerOf(routes: readonly Route[], { limits, clock }: Services): Router {
  const router = Router();
  const readJson = jsonBodies(limits.jsonBodyBytes);
  for (const route of routes) {
    const [method, path] = route.at.split(" ") as [string, string];
    const { before, body, upload } = route;
    const admit: RequestHandler = async (request, response, next) => {
      for (const limit of route.limits ?? []) limit.take(addressOf(request), clock.now());
      response.locals.who = await route.caller.identify(request, response);
      next();
    };
    const readUpload = upload === undefined ? [] : uploadsUpTo(upload);
    router[method.toLowerCase() as "get" | "post" | "put" | "delete"](
      path,
      refuseBodiesOver(upload ?? limits.jsonBodyBytes),
      before ?? [],
      admit,
      body ? readJson : readUpload,
      (request: Request, response: Response) => answer(route, request, response),
    );
  }
  return router;
}

async function answer(route: Route, request: Request, response: Response): Promise<void> {
  const body = route.body && parse(route.body, request.body ?? {}, "");
  response.status(route.status ?? 200);
  const reply = await route.handle({ who: response.locals.who, body, request, response });
  if (!response.headersSent && !response.destroyed) response.json(reply ?? {});
}

/** One that is too large is refused in the same words, whether it said so or turned out to be. */
function uploadsUpTo(limit: number): (RequestHandler | express.ErrorRequestHandler)[] {
  const reword: express.ErrorRequestHandler = (error: { status?: number }, _request, _response, next) =>
    next(error.status === 413 ? bodyTooLarge(limit, "An upload") : error);
  return [express.raw({ limit, type: () => true, inflate: false }), reword];
}

/** The body parsers would first read all of it. */
export function refuseBodiesOver(bytes: number): RequestHandler {
  return (request, _response, next) =>
    next(Number(request.headers["content-length"]) > bytes ? bodyTooLarge(bytes) : undefined);
}
