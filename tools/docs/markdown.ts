export const code = (text: string): string => `\`${text}\``;

export function table(head: string[], rows: string[][]): string {
  const line = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [line(head), line(head.map(() => "---")), ...rows.map(line)].join("\n");
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (text.endsWith(".") ? "" : ".");
}

/** The doc comment that stands just before the first match of `declaration`, on one line. */
export function commentBefore(source: string, declaration: RegExp): string | undefined {
  const above = source.slice(0, Math.max(0, source.search(declaration))).trimEnd();
  if (!above.endsWith("*/")) return undefined;
  return above
    .slice(above.lastIndexOf("/**") + 3, -2)
    .replaceAll(/\s*\n\s*\*?\s*/g, " ")
    .trim();
}
