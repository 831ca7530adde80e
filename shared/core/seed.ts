import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { Random } from "./random.ts";

export const SECRET_BYTES = 32;
export const NONCE_BYTES = 16;

/** Published before anyone joins; it binds the host to a secret that it reveals at the end. */
export function commitmentTo(secret: string): string {
  return bytesToHex(sha256(hexToBytes(secret)));
}

/** The seed that a config names, if any. */
export function givenSeed(config: unknown): string | undefined {
  const seed = (config as { seed?: unknown } | null)?.seed;
  return typeof seed === "string" || typeof seed === "number" ? String(seed) : undefined;
}

export function seedFromText(text: string): Uint8Array {
  return sha256(utf8ToBytes(`seed:${text}`));
}

/** The hash of the secret and the players' nonces in seat order, unless the config gives a seed. */
export function matchSeed(config: unknown, secret: string, nonces: readonly string[]): Uint8Array {
  const given = givenSeed(config);
  if (given !== undefined) return seedFromText(given);
  return sha256(concatBytes(...[secret, ...nonces].map((hex) => hexToBytes(hex))));
}

/**
 * Randomness for sparks and ambience, alike on every client. The public seed is the commitment, which
 * everyone has already, so it can tell nothing new about the secret.
 */
export function publicRandom(commitment: string, seq: number, label: string): Random {
  return new Random(hexToBytes(commitment), `public:${seq}:${label}`);
}
