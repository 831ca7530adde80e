// Apart from lines.ts, so that a page that only reads text does not download the decoder.
import { decodeText } from "../../core/decode-text.ts";
import { splitComment } from "./split-comment.ts";

/** A file's bytes as text. A comment in an older code page does not change how the names around it are read. */
export function decodeSource(bytes: Uint8Array): string {
  const whole = decodeText(bytes);
  const lenient = new TextDecoder().decode(bytes);
  if (whole === lenient || bytes.includes(0)) return whole;
  const olderLines = whole.split("\n");
  return lenient
    .split("\n")
    .map((line, i) => {
      const [modern, older] = [splitComment(line), splitComment(olderLines[i] ?? "")];
      const best = (part: "code" | "comment"): string =>
        (modern[part].includes("\ufffd") ? older : modern)[part];
      return best("code") + best("comment");
    })
    .join("\n");
}
