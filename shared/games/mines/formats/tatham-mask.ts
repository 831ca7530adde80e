// The mask that keeps the mines of a Tatham ID from being read at a glance.
import { sha1 } from "@noble/hashes/legacy.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";

/** Takes the mask off a bitmap of this many bits, written in hex. Each half was masked by the other. */
export function unmask(hex: string, bits: number): string {
  const bytes = hexToBytes(hex.length % 2 === 0 ? hex : `${hex}0`);
  const front = bytes.subarray(0, bytes.length >> 1);
  const back = bytes.subarray(front.length);
  mixIn(back, front);
  // The back half is hashed with its padding, which was zero when the mask went on.
  back[back.length - 1] = (back.at(-1) ?? 0) & (0xff << (bytes.length * 8 - bits));
  mixIn(front, back);
  return bytesToHex(bytes).slice(0, hex.length);
}

/** XORs the target with the digests of the key followed by "0", by "1", and so on. */
function mixIn(target: Uint8Array, key: Uint8Array): void {
  const keyed = sha1.create().update(key);
  for (let at = 0, round = 0; at < target.length; at += sha1.outputLen, round++) {
    const digest = keyed
      .clone()
      .update(utf8ToBytes(String(round)))
      .digest();
    const piece = target.subarray(at, at + digest.length);
    piece.set(piece.map((byte, i) => byte ^ (digest[i] ?? 0)));
  }
}
