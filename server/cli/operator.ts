import { z } from "zod";
import { Failure, messageOf } from "../base/failure.ts";
import { printLines } from "../base/terminal/output.ts";

const TIMEOUT_MS = 120_000;

const reply = z.union([
  z.object({ done: z.string() }),
  z.object({ error: z.object({ code: z.string(), message: z.string() }) }),
]);

export interface OperatorFlags {
  server: URL;
  adminToken: string;
}

/** Has a running server carry out an operator's command, so that its players learn of it at once. */
export async function askServer(
  command: string,
  target: string,
  { server, adminToken }: OperatorFlags,
): Promise<void> {
  const base = `${server.origin}${server.pathname.replace(/\/?$/, "/")}`;
  const response = await fetch(`${base}admin/${command}`, {
    method: "POST",
    headers: { Authorization: `Bearer ${adminToken}`, "Content-Type": "application/json" },
    body: JSON.stringify({ target }),
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((error: Error) => {
    throw new Failure(
      `No server answered at ${base} (${messageOf(error.cause ?? error)}). Name it with --server.`,
    );
  });
  const answer = reply.safeParse(await response.json().catch(() => null)).data;
  if (!answer)
    throw new Failure(
      `${base} answered with status ${response.status}, and not as Parea does. Check --server.`,
    );
  if ("error" in answer) throw new Failure(answer.error.message);
  await printLines([answer.done]);
}
