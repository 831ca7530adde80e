import type { RefusalJson } from "../../shared/core/refusal.ts";

const TIMEOUT_MS = 10_000;

/** The server's "no", or `offline` when there was no answer. */
export class ApiError extends Error implements RefusalJson {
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

export function problemOf(error: unknown): RefusalJson {
  return error instanceof ApiError ? error : OFFLINE;
}

/** The HTTP routes of one host, as one guest. */
export class Api {
  /** Ends with a slash. */
  readonly base: string;
  readonly #guest: string | undefined;

  constructor(base: string, guest?: string) {
    this.base = base;
    this.#guest = guest;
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
    const headers: Record<string, string> = {};
    if (body !== undefined) headers["Content-Type"] = "application/json";
    if (token !== undefined) headers.Authorization = `Bearer ${token}`;
    if (this.#guest !== undefined) headers["Parea-Guest"] = this.#guest;
    try {
      const signal = AbortSignal.timeout(TIMEOUT_MS);
      const response = await fetch(`${this.base}api/${path}`, { method, headers, body, signal });
      const reply = (await response.json()) as T & { error?: RefusalJson };
      if (!response.ok) throw new ApiError(reply.error?.code ? reply.error : OFFLINE);
      return reply;
    } catch (error) {
      throw error instanceof ApiError ? error : new ApiError(OFFLINE, error);
    }
  }
}
