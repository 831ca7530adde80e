import { hash, timingSafeEqual } from "node:crypto";

/** Takes as long however much of the secret was guessed. */
export function isSecret(shown: string, secret: string): boolean {
  return timingSafeEqual(hash("sha256", shown, "buffer"), hash("sha256", secret, "buffer"));
}
