import { z, type ZodType } from "zod";
import { parse } from "../../../shared/core/parse.ts";
import { excerpt } from "../../../shared/core/text.ts";
import { Failure, messageOf } from "../failure.ts";

const ANSWER_MS = 30_000;
const ANSWER_BYTES = 32 * 1024 * 1024;

const errorSchema = z.object({ error: z.object({ code: z.string(), message: z.string() }) });

/** A request to another host has failed. `code` is that host's own, or `null` when it gave no proper refusal. */
export class PeerFailure extends Failure {
  readonly code: string | null;
  /** Whether the same request may pass later. */
  readonly isPassing: boolean;

  constructor(message: string, code: string | null, isPassing: boolean) {
    super(message);
    this.code = code;
    this.isPassing = isPassing;
  }
}

export interface PeerRequest<T> {
  key: string;
  body: object;
  reply: ZodType<T>;
  signal: AbortSignal;
}

/**
 * Asks a host that this process's own operator has named. It follows no redirect, since that would be an
 * address of somebody else's choosing.
 */
export async function askPeer<T>(url: URL, { key, body, reply, signal }: PeerRequest<T>): Promise<T> {
  let status: number;
  let text: string | null;
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { Authorization: `Bearer ${key}`, "Content-Type": "application/json" },
      body: JSON.stringify(body),
      redirect: "manual",
      signal: AbortSignal.any([signal, AbortSignal.timeout(ANSWER_MS)]),
    });
    status = response.status;
    text = await textOf(response);
  } catch (error) {
    throw new PeerFailure(
      `${url.host} cannot be reached (${messageOf((error as Error).cause ?? error)}).`,
      null,
      true,
    );
  }
  if (text === null)
    throw new PeerFailure(`${url.host} sent an answer of more than ${ANSWER_BYTES} bytes.`, null, false);

  const data = jsonIn(text);
  const isPassing = status >= 500 || status === 429;
  const refused = status >= 400 ? errorSchema.safeParse(data).data?.error : undefined;
  if (refused)
    throw new PeerFailure(`${url.host} says: ${excerpt(refused.message, 300)}`, refused.code, isPassing);
  if (status !== 200 || data === undefined) {
    throw new PeerFailure(
      `${url.host} does not answer as a Parea host does (status ${status}).`,
      null,
      isPassing,
    );
  }
  try {
    return parse(reply, data, "");
  } catch (error) {
    throw new PeerFailure(`${url.host} sent what cannot be used: ${messageOf(error)}.`, null, false);
  }
}

async function textOf({ body }: Response): Promise<string | null> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    if ((bytes += chunk.length) > ANSWER_BYTES) return null;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
