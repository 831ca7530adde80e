import { bytesToHex } from "@noble/hashes/utils.js";
import { counted } from "../../../index.ts";
import { type Cell, cellAt, isOnBoard, type Size } from "../grid.ts";
import type { Layout } from "../layout.ts";
import { BoardError, checkSize } from "./board-plan.ts";

/** Walks through a binary file. Numbers are big-endian, and running off the end is a `BoardError`. */
export class ByteReader {
  /** What is being read, for the message when the file ends there. */
  part = "header";
  readonly #bytes: Uint8Array;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  /** A view of the next bytes, so that a length from a header allocates nothing. */
  take(length: number): Uint8Array {
    if (this.#at + length > this.#bytes.length) {
      throw new BoardError(
        `The file is cut short: it ends in its ${this.part}, after ${counted(this.#bytes.length, "byte")}.`,
      );
    }
    this.#at += length;
    return this.#bytes.subarray(this.#at - length, this.#at);
  }

  rest(): Uint8Array {
    return this.take(this.#bytes.length - this.#at);
  }

  u8(): number {
    return this.take(1)[0] ?? 0;
  }

  u16(): number {
    return this.u8() * 0x100 + this.u8();
  }

  u32(): number {
    return this.u16() * 0x1_0000 + this.u16();
  }

  /** Passes over text that ends with a zero byte. */
  skipText(): void {
    const end = this.#bytes.indexOf(0, this.#at);
    this.take((end < 0 ? this.#bytes.length : end) + 1 - this.#at);
  }

  /** Two bytes a mine, which `place` turns into x and y. */
  minePairs(size: Size, count: number, place = (x: number, y: number): [number, number] => [x, y]): Cell[] {
    checkSize(size);
    const board = `${size.width}×${size.height}`;
    if (count > size.width * size.height) throw new BoardError(`${count} mines do not fit on ${board}.`);
    this.part = "list of mines";
    const mines: Cell[] = [];
    while (mines.length < count) {
      const [x, y] = place(this.u8(), this.u8());
      if (!isOnBoard(size, x, y)) {
        throw new BoardError(`Mine ${mines.length + 1}, at x ${x}, y ${y}, is off the ${board} board.`);
      }
      mines.push(cellAt(size, x, y));
    }
    return mines;
  }

  /** A bit a cell, in reading order. */
  mineBits(size: Size): Layout {
    this.part = "board";
    return bytesToHex(this.take(Math.ceil((size.width * size.height) / 8)));
  }
}

/** The ASCII in a stretch of a binary file, a character for each byte. */
export function asciiOf(bytes: Uint8Array): string {
  return new TextDecoder("windows-1252").decode(bytes);
}
