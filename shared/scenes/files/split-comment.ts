/** A line's code, and the comment that follows it from the first `//`. */
export function splitComment(text: string): { code: string; comment: string } {
  const at = text.indexOf("//");
  return at < 0 ? { code: text, comment: "" } : { code: text.slice(0, at), comment: text.slice(at) };
}
