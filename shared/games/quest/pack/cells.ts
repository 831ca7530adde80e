import { countFigures } from "./figures.ts";

export interface Split {
  cells: string[];
  /** Split at white space, so that a name of two words is two cells. */
  isSpaced: boolean;
}

/** The ways to read a line as cells, the most deliberate first. */
export function splitsOf(text: string, marks: readonly string[] = [";", "\t", ",", "|"]): Split[] {
  const marked = marks
    .filter((mark) => text.includes(mark))
    .map((mark) => ({ cells: splitAt(text, (character) => character === mark), isSpaced: false }));
  const spaced = splitAt(text, (character) => /\s/.test(character)).filter((cell) => cell !== "");
  return [...marked, { cells: spaced, isSpaced: true }];
}

/** The split that finds the most numbers. */
export function likeliest(splits: readonly Split[]): Split {
  return splits.reduce((best, split) =>
    countFigures(split.cells) > countFigures(best.cells) ? split : best,
  );
}

/** Empty cells at the end are dropped, as spreadsheets pad rows with them. */
function splitAt(text: string, isMark: (character: string) => boolean): string[] {
  const cells: string[] = [];
  let cell = "";
  let isQuoted = false;
  for (let i = 0; i < text.length; i++) {
    const character = text.charAt(i);
    if (isQuoted) {
      if (character !== '"' && character !== "”") cell += character;
      else if (text[i + 1] === '"') cell += text.charAt(++i);
      else isQuoted = false;
    } else if (isMark(character)) {
      cells.push(cell.trim());
      cell = "";
    } else if ((character === '"' || character === "“") && cell.trim() === "") isQuoted = true;
    else cell += character;
  }
  cells.push(cell.trim());
  return cells.slice(0, cells.findLastIndex((each) => each !== "") + 1);
}
