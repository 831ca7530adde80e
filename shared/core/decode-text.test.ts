import { expect, test } from "vitest";
import { decodeText } from "./decode-text.ts";

const TEXT = "Ξίφος 10 1\n";

test.each([
  ["UTF-8", Buffer.from(TEXT)],
  ["UTF-8 with a mark", Buffer.from(`\ufeff${TEXT}`)],
  ["UTF-16", Buffer.from(`\ufeff${TEXT}`, "utf16le")],
  ["UTF-16 with no mark", Buffer.from(TEXT, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\ufeff${TEXT}`, "utf16le").swap16()],
  ["Windows-1253", Buffer.from("cedff6eff220313020310a", "hex")],
])("%s is read", (_name, bytes) => {
  expect(decodeText(bytes)).toBe(TEXT);
});

test("a Western code page is read", () => {
  expect(decodeText(Buffer.from("Épée 10", "latin1"))).toBe("Épée 10");
});
