import { hash, randomBytes, timingSafeEqual } from "node:crypto";
import { mkdir, readFile } from "node:fs/promises";
import { dirname } from "node:path";
import { replaceFile } from "./durable.ts";

const OWNER_ONLY = 0o600;

/** Takes as long however much of the secret was guessed. */
export function isSecret(shown: string, secret: string): boolean {
  return timingSafeEqual(hash("sha256", shown, "buffer"), hash("sha256", secret, "buffer"));
}

/** The secret of a link that is printed at each start, so that a hash would not do. The first call makes it. */
export async function keptSecret(path: string): Promise<string> {
  const kept = (await readFile(path, "utf8").catch(() => "")).trim();
  if (/^[\w-]{32,}$/.test(kept)) return kept;
  const secret = randomBytes(24).toString("base64url");
  await mkdir(dirname(path), { recursive: true });
  await replaceFile(path, `${secret}\n`, OWNER_ONLY);
  return secret;
}
