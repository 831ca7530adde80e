import type { RefusalJson } from "../../shared/core/refusal.ts";

const TIMEOUT_MS = 10_000;

/** The server's "no", or `offline` when there was no answer. If something else answered, that response is the `cause`. */
export class ApiError extends Error implements RefusalJson {
  override readonly name = "ApiError";
  readonly code: string;
  readonly retryAfter: number | undefined;
  readonly movedTo: string | undefined;

  constructor({ code, message, retryAfter, movedTo }: RefusalJson, cause?: unknown) {
    super(message, { cause });
    this.code = code;
    this.retryAfter = retryAfter;
    this.movedTo = movedTo;
  }
}

export const OFFLINE: RefusalJson = { code: "offline", message: "The host cannot be reached." };

/** Any other error is the page's own, such as code that did not load, and not the host's. It may pass all the same. */
export function problemOf(error: unknown): RefusalJson {
  return error instanceof ApiError
    ? error
    : { ...OFFLINE, message: "Part of this page did not load or run." };
}

/** Whether the same request may pass later. */
export function isPassing({ code, retryAfter }: RefusalJson): boolean {
  return code === "offline" || code === "unavailable" || retryAfter !== undefined;
}

export function asOffline(error: unknown): never {
  throw error instanceof ApiError ? error : new ApiError(OFFLINE, error);
}

/** The HTTP routes of one host, as one guest. */
export class Api {
  /** Ends with a slash. */
  readonly base: string;
  guest: string | undefined;
  /** The token of the account that the guest is signed in to. */
  account: string | undefined;
  /** For the sign-in of the program that runs the host. */
  headers: (() => Record<string, string> | Promise<Record<string, string>>) | undefined;
  /** Whether a host at another origin is sent its cookies. */
  sendsCookies = false;
  /** Called when the host says that `account` opens nothing any more. */
  onSignedOut: ((why: RefusalJson) => void) | undefined;

  constructor(base: string, guest?: string) {
    this.base = base;
    this.guest = guest;
  }

  get<T>(path: string, token?: string): Promise<T> {
    return this.#request("GET", path, undefined, token);
  }

  post<T>(path: string, body: object = {}, token?: string): Promise<T> {
    return this.#request("POST", path, JSON.stringify(body), token);
  }

  async #request<T>(
    method: string,
    path: string,
    body: string | undefined,
    token: string | undefined,
  ): Promise<T> {
    const { guest, account } = this;
    const headers: Record<string, string> = {};
    if (body !== undefined) headers["Content-Type"] = "application/json";
    if (token !== undefined) headers.Authorization = `Bearer ${token}`;
    if (guest !== undefined) headers["Parea-Guest"] = guest;
    if (account !== undefined) headers["Parea-Account"] = account;
    try {
      if (this.headers) Object.assign(headers, await this.headers(), { ...headers });
      const credentials = this.sendsCookies ? "include" : undefined;
      const signal = AbortSignal.timeout(TIMEOUT_MS);
      const response = await fetch(`${this.base}api/${path}`, { method, headers, body, signal, credentials });
      const reply = (await response.json().catch(() => undefined)) as
        | (T & { error?: RefusalJson })
        | undefined;
      if (response.ok && reply !== undefined) return reply;
      if (!reply?.error?.code) throw new ApiError(OFFLINE, response);
      if (reply.error.code === "needs-account" && account && account === this.account)
        this.onSignedOut?.(reply.error);
      throw new ApiError(reply.error);
    } catch (error) {
      return asOffline(error);
    }
  }
}
