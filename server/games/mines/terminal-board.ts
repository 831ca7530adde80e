import { styleText } from "node:util";

type Style = Parameters<typeof styleText>[0];

const STYLES: Record<string, Style> = {
  "0": "dim",
  "1": "blueBright",
  "2": "green",
  "3": "red",
  "4": "magenta",
  "5": "yellow",
  "6": "cyan",
  "7": "bold",
  "8": "bold",
  "*": ["bold", "whiteBright", "bgRed"],
};

/**
 * The plain rows with rulers and colour; `styleText` leaves the colour out where it is not wanted. Where
 * whole column numbers would not fit the terminal, their digits are stacked.
 */
export function terminalBoard(plain: string, columns: number): string {
  const rows = plain.split("\n").map((row) => row.split(" "));
  const numbers = (rows[0] ?? []).map((_, x) => String(x + 1));
  const digits = numbers.at(-1)?.length ?? 1;
  const margin = String(rows.length).length;
  const fits = margin + 2 + numbers.length * (digits + 1) <= columns;
  const cellWidth = fits ? digits : 1;

  const labels = numbers.map((number) => number.padStart(digits));
  const rulers = fits
    ? [labels]
    : Array.from({ length: digits }, (_, i) => labels.map((label) => label.charAt(i)));
  const paint = (face: string): string => {
    const style = STYLES[face];
    return " ".repeat(cellWidth - 1) + (style ? styleText(style, face) : face);
  };
  return [
    ...rulers.map((ruler) => styleText("dim", `${" ".repeat(margin)}   ${ruler.join(" ")}`)),
    styleText("dim", `${" ".repeat(margin)} ┌${"─".repeat(numbers.length * (cellWidth + 1))}`),
    ...rows.map(
      (faces, y) =>
        `${styleText("dim", `${String(y + 1).padStart(margin)} │`)} ${faces.map(paint).join(" ")}`,
    ),
  ].join("\n");
}
