// In a browser this entry point adds only the reading of marks to the built-in decoders, so it is tiny.
import { getBOMEncoding, legacyHookDecode, TextDecoder } from "@exodus/bytes/encoding-browser.js";

/** Bytes as text, however an editor saved them: UTF-8 or UTF-16, with a byte-order mark or without, or an older code page. */
export function decodeText(bytes: Uint8Array): string {
  // UTF-8's mark proves nothing: an older editor keeps it, and adds lines in its own code page.
  const body = getBOMEncoding(bytes) === "utf-8" ? bytes.subarray(3) : bytes;
  return legacyHookDecode(body, encodingIfUnmarked(body));
}

/**
 * Statistical detectors, such as chardet and jschardet, need prose. They misread a table or a board with
 * one foreign name in it, and those are the files that players bring.
 */
function encodingIfUnmarked(bytes: Uint8Array): string {
  // UTF-16 shows in the zero half of each digit, space and Latin letter.
  const head = bytes.subarray(0, 1024);
  const zerosAt = (parity: number): number => head.filter((byte, i) => byte === 0 && i % 2 === parity).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  if (even === 0 && odd * 8 > head.length) return "utf-16le";
  if (odd === 0 && even * 8 > head.length) return "utf-16be";

  if (isUtf8(bytes)) return "utf-8";
  return looksGreek(bytes) ? "windows-1253" : "windows-1252";
}

function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/** Greek words are whole runs of high bytes, where Western ones have an accent here and there. */
function looksGreek(bytes: Uint8Array): boolean {
  let run = 0;
  for (let i = 0; i < bytes.length && run < 4; i++) run = bytes[i]! >= 0xb6 ? run + 1 : 0;
  return run === 4;
}
