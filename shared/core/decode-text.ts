/** Bytes as text, however an editor saved them: UTF-8 or UTF-16, with a byte-order mark or without, or an older code page. */
export function decodeText(bytes: Uint8Array): string {
  const wide = utf16Order(bytes);
  if (wide) return new TextDecoder(wide).decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder(looksGreek(bytes) ? "windows-1253" : "windows-1252").decode(bytes);
  }
}

function utf16Order(bytes: Uint8Array): "utf-16le" | "utf-16be" | null {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  // Without a mark it shows in the zero half of each digit, space and Latin letter.
  const head = bytes.subarray(0, 1024);
  const zerosAt = (parity: number): number => head.filter((byte, i) => byte === 0 && i % 2 === parity).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  if (even === 0 && odd * 8 > head.length) return "utf-16le";
  if (odd === 0 && even * 8 > head.length) return "utf-16be";
  return null;
}

/** Greek words are whole runs of high bytes, where Western ones have an accent here and there. */
function looksGreek(bytes: Uint8Array): boolean {
  let run = 0;
  return bytes.some((byte) => (run = byte >= 0xb6 ? run + 1 : 0) >= 4);
}
