import { decodeText, MOST_FILE_BYTES, MOST_FILE_MB } from "../../../index.ts";
import { looksLikeAvf, readAvf } from "./avf.ts";
import { BoardError, type BoardPlan, NotABoard, type Warn } from "./board-plan.ts";
import { readBoardText, resemblesBoard, type TextFormat } from "./board-text.ts";
import { looksLikeEvf, readEvf } from "./evf.ts";
import { looksLikeMbf, readMbf } from "./mbf.ts";
import { looksLikeRmv, readRmv } from "./rmv.ts";

export type BoardFormat = TextFormat | "avf" | "rmv" | "evf";

export interface BoardFile {
  format: BoardFormat;
  plan: BoardPlan;
  warnings: string[];
}

/** `.txt` is not here, as any text may be saved under it. */
const PROMISED = new Map<string, BoardFormat>([
  [".id", "tatham"],
  [".mbf", "mbf"],
  [".abf", "mbf"],
  [".mine", "mine"],
  [".rawvf", "rawvf"],
  [".avf", "avf"],
  [".rmv", "rmv"],
  [".evf", "evf"],
]);

interface BinaryReader {
  format: BoardFormat;
  looksLike(bytes: Uint8Array): boolean;
  read(bytes: Uint8Array, warn: Warn): BoardPlan;
}

/** From the surest sign to the weakest. */
const BINARY_READERS: BinaryReader[] = [
  { format: "rmv", looksLike: looksLikeRmv, read: readRmv },
  { format: "mbf", looksLike: looksLikeMbf, read: readMbf },
  { format: "avf", looksLike: looksLikeAvf, read: readAvf },
  { format: "evf", looksLike: looksLikeEvf, read: readEvf },
];

// oxlint-disable-next-line no-control-regex
const NOT_TEXT = /[\u0000-\u0008\u000e-\u0019]/;
/** Short, because further down a RAWVF has a player's name in any encoding. */
const TEXT_SAMPLE = 16;

/** Reads any board format, going by the content; the name only settles doubts. Throws `BoardError`. */
export function readBoardFile(bytes: Uint8Array, fileName: string): BoardFile {
  if (bytes.length > MOST_FILE_BYTES)
    throw new BoardError(`The file is over the limit of ${MOST_FILE_MB} MB.`);
  if (bytes.length === 0) throw new BoardError("The file is empty.");
  const extension = /\.\w+$/.exec(fileName)?.[0].toLowerCase() ?? "";
  const promised = PROMISED.get(extension);
  const file = readContent(bytes, promised);
  if (promised !== undefined && promised !== file.format) {
    file.warnings.push(`The name ends in ${extension}, but the content is in the ${file.format} format.`);
  }
  return file;
}

function readContent(bytes: Uint8Array, promised: BoardFormat | undefined): BoardFile {
  // Most binary formats have no signature, so one that fails leaves the others their turn.
  let failure: BoardError | undefined;
  for (const reader of BINARY_READERS.filter((candidate) => candidate.looksLike(bytes))) {
    try {
      return readBinary(reader, bytes);
    } catch (error) {
      if (!(error instanceof BoardError)) throw error;
      failure ??= error;
    }
  }

  const text = decodeText(bytes);
  if (!NOT_TEXT.test(text.slice(0, TEXT_SAMPLE))) {
    const warnings: string[] = [];
    try {
      return { ...readBoardText(text, (warning) => warnings.push(warning), promised), warnings };
    } catch (error) {
      if (!(error instanceof BoardError) || promised || resemblesBoard(text)) throw error;
      throw new NotABoard("The text is in none of the formats of a Minesweeper board.");
    }
  }
  const named = BINARY_READERS.find(({ format }) => format === promised);
  if (named) return readBinary(named, bytes);
  throw failure ?? new NotABoard("The file is neither text nor an MBF, AVF, RMV or EVF board.");
}

function readBinary(reader: BinaryReader, bytes: Uint8Array): BoardFile {
  const warnings: string[] = [];
  return { format: reader.format, plan: reader.read(bytes, (warning) => warnings.push(warning)), warnings };
}
