import type { Rejection } from "./game.ts";

/** The room's and the server's own error codes, with the HTTP status of each. */
const STATUS = {
  "bad-request": 400,
  "bad-token": 401,
  "needs-seat": 401,
  "needs-account": 401,
  "needs-sign-in": 401,
  "wrong-password": 403,
  kicked: 403,
  banned: 403,
  "seat-gone": 403,
  locked: 403,
  muted: 403,
  "not-leader": 403,
  "foreign-origin": 403,
  "unknown-host": 403,
  "bad-link": 403,
  "not-found": 404,
  full: 409,
  crowded: 409,
  "name-taken": 409,
  "changed-on-disk": 409,
  "other-draft": 409,
  "wrong-phase": 409,
  "too-few-players": 409,
  "cannot-start": 409,
  "journal-full": 409,
  replaced: 409,
  "too-large": 413,
  "rate-limited": 429,
  "rules-failed": 500,
  internal: 500,
  unavailable: 503,
  moving: 503,
  "storage-failed": 503,
  "storage-full": 507,
} as const;

export type RefusalCode = keyof typeof STATUS;

/** How a refusal travels, over HTTP and over the socket. */
export interface RefusalJson extends Rejection {
  /** Seconds after which the same request may pass. */
  retryAfter?: number;
  /** With the code `moved`: the base URL of the room's new host. */
  movedTo?: string;
}

/** The server's "no" to a request, meant for the person who asked. A `Rejection` is the rules' "no" to an input. */
export class Refusal extends Error implements RefusalJson {
  readonly code: string;
  readonly status: number;
  readonly retryAfter: number | undefined;
  readonly movedTo: string | undefined;

  constructor(json: RefusalJson, status: number) {
    // It is no fault, so nobody reads its stack, and to take one is most of the cost of refusing a flood.
    const depth: unknown = Reflect.get(Error, "stackTraceLimit");
    Reflect.set(Error, "stackTraceLimit", 0);
    super(json.message);
    Reflect.set(Error, "stackTraceLimit", depth);
    this.code = json.code;
    this.retryAfter = json.retryAfter;
    this.movedTo = json.movedTo;
    this.status = status;
  }

  toJSON(): RefusalJson {
    const { code, message, retryAfter, movedTo } = this;
    if (movedTo !== undefined) return { code, message, movedTo };
    return retryAfter === undefined ? { code, message } : { code, message, retryAfter };
  }
}

export function refusal(code: RefusalCode, message: string, retryAfter?: number): Refusal {
  return new Refusal({ code, message, retryAfter }, STATUS[code]);
}

/** A game's own rules have said no. */
export function rejected({ code, message }: Rejection): Refusal {
  return new Refusal({ code, message }, 409);
}
