import type { RefusalJson } from "../../../shared/core/refusal.ts";
import type { Thing } from "../../../shared/features/studio/things.ts";
import { ApiError, OFFLINE } from "../../net/api.ts";

/** Long enough for the largest upload over poor Wi-Fi. */
const TIMEOUT_MS = 120_000;

export function routeOf({ kind, name }: Thing): string {
  return `things/${kind}/${encodeURIComponent(name)}`;
}

/** The Studio's routes on one host, with the secret of its editor link. */
export class StudioApi {
  /** Ends with a slash. */
  readonly base: string;
  readonly #key: () => string;

  constructor(base: string, key: () => string) {
    this.base = base;
    this.#key = key;
  }

  async json<T>(method: string, path: string, body?: object): Promise<T> {
    return JSON.parse(new TextDecoder().decode(await this.bytes(method, path, body))) as T;
  }

  /** Bytes are sent as they are, and anything else as JSON. */
  async bytes(method: string, path: string, body?: object): Promise<Uint8Array> {
    try {
      const response = await fetch(`${this.base}studio/api/${path}`, {
        method,
        headers: { Authorization: `Bearer ${encodeURIComponent(this.#key())}` },
        body: body instanceof Uint8Array ? (body as Uint8Array<ArrayBuffer>) : JSON.stringify(body),
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      if (response.ok) return new Uint8Array(await response.arrayBuffer());
      throw new ApiError(((await response.json()) as { error?: RefusalJson }).error ?? OFFLINE);
    } catch (error) {
      throw error instanceof ApiError ? error : new ApiError(OFFLINE);
    }
  }
}
