import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { test } from "../testing/fixtures.ts";
import { readDeck } from "./read-deck.ts";

function deckOf(scratch, name, bytes) {
  const file = join(scratch.folder(), name);
  writeFileSync(file, bytes);
  return readDeck(file);
}

test.for([
  ["words.txt", "ice cream\nΖωή\n"],
  ["words.txt", "\uFEFF\r\n ice cream \r\n\r\nΖωή"],
  ["words.txt", Buffer.from("\uFEFFice cream\rΖωή\r", "utf16le")],
  ["WORDS.JSON", '\uFEFF["ice cream", "Ζωή"]\r\n'],
])("%s reads the same however it was saved: %#", ([name, bytes], { scratch }) => {
  expect(deckOf(scratch, name, bytes)).toEqual(["ice cream", "Ζωή"]);
});

test.for([
  ["words.txt", "\n \n", /words.txt cannot be read: It is empty/],
  ["words.json", '{"a": 1}', /words.json cannot be read: It must be a list/],
  ["words.json", "[1,]", /words.json cannot be read: .*JSON/],
])("a %s of %j is refused by its name", ([name, text, words], { scratch }) => {
  expect(() => deckOf(scratch, name, text)).toThrow(words);
});
