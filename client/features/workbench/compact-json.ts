const LINE_CHARACTERS = 38;

function isNested(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

/** Data for a person to read: a line for each field, and whatever is short, or a plain list, on one line. */
export function compactJson(value: unknown): string {
  return isNested(value) && !Array.isArray(value) ? parts(value, "").join(",\n") : written(value, "");
}

function parts(value: object, indent: string): string[] {
  return Object.entries(value).map(([key, part]) => {
    const label = Array.isArray(value) ? "" : `${/^\w+$/.test(key) ? key : JSON.stringify(key)}: `;
    return label + written(part, indent, label.length);
  });
}

function written(value: unknown, indent: string, taken = 0): string {
  if (!isNested(value)) return JSON.stringify(value) ?? "";
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const inner = parts(value, `${indent}  `);
  const line = `${open}${inner.join(", ")}${close}`;
  const isPlainList = Array.isArray(value) && !value.some(isNested);
  if (isPlainList || inner.length === 0 || indent.length + taken + line.length <= LINE_CHARACTERS)
    return line;
  return `${open}\n${inner.map((part) => `${indent}  ${part}`).join(",\n")}\n${indent}${close}`;
}
