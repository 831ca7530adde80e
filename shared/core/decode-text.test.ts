import { expect, test } from "vitest";
import { decodeText } from "./decode-text.ts";

// Each name with its bytes in its code page, from Python's codecs.
const WESTERN = {
  Épée: "c970e965",
  Café: "436166e9",
  Zoë: "5a6feb",
  Müller: "4dfc6c6c6572",
  Señor: "5365f16f72",
  Bjørn: "426af8726e",
  Façade: "4661e7616465",
  Größe: "4772f6df65",
  Île: "ce6c65",
  Ångström: "c56e67737472f66d",
  "Crème brûlée": "4372e86d65206272fb6ce965",
  Coração: "436f7261e7e36f",
  Œil: "8c696c",
  "King’s Sword": "4b696e6792732053776f7264",
  Þór: "def372",
  "£5": "a335",
};
const GREEK = {
  Ξίφος: "cedff6eff2",
  Δόρυ: "c4fcf1f5",
  Τόξο: "d4fceeef",
  Ασπίδα: "c1f3f0dfe4e1",
  Νίκος: "cddfeaeff2",
  Ελένη: "c5ebddede7",
  "Σπαθί του Άρη": "d3f0e1e8df20f4eff520a2f1e7",
  "Μαγικό φίλτρο": "cce1e3e9eafc20f6dfebf4f1ef",
  ΑΘΗΝΑ: "c1c8c7cdc1",
  Ήφαιστος: "b9f6e1e9f3f4eff2",
};
const NAMES = ["Sword", ...Object.keys(WESTERN), ...Object.keys(GREEK)];

/** Short files that are ASCII but for one name, which stands for the `%`. */
const FILES = [
  "% 10 1\n",
  "Name,Price,Level,Damage\r\nSword,100,1,20\r\n%,250,2,35\r\n",
  "W:320\nH:200\ntitle:%\nSP:hoard/118/76/0\n",
  "# %\n*..\n...\n..*\n",
  "Sprites/%.png",
  '{"seats":[{"seat":0,"name":"%"}]}',
];

test.for([
  ["UTF-8", (text) => Buffer.from(text)],
  ["UTF-8 with a mark", (text) => Buffer.from(`\ufeff${text}`)],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["UTF-16 with no mark", (text) => Buffer.from(text, "utf16le")],
  ["big-endian UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
  ["big-endian UTF-16 with no mark", (text) => Buffer.from(text, "utf16le").swap16()],
])("short files in %s are read", ([_encoding, encode]) => {
  const texts = FILES.flatMap((file) => NAMES.map((name) => file.replace("%", name)));
  expect(texts.map((text) => decodeText(encode(text)))).toEqual(texts);
});

test.for([
  ["Windows-1252", WESTERN],
  ["Windows-1253", GREEK],
])("short files with one name in %s are read", ([_encoding, names]) => {
  for (const [name, hex] of Object.entries(names)) {
    const saved = Buffer.from(hex, "hex").toString("latin1");
    for (const file of [...FILES, "%"]) {
      expect(decodeText(Buffer.from(file.replace("%", saved), "latin1"))).toBe(file.replace("%", name));
    }
  }
});

test("a name is read however much ASCII comes before it", () => {
  const rows = "Sword 10 1\n".repeat(100_000);
  const bytes = Buffer.concat([Buffer.from(rows), Buffer.from(GREEK.Ξίφος, "hex")]);
  expect(decodeText(bytes).slice(rows.length)).toBe("Ξίφος");
});

test("a name in a code page is read behind a UTF-8 mark", () => {
  const bytes = Buffer.concat([Buffer.from("\ufeffSword\n"), Buffer.from(WESTERN.Épée, "hex")]);
  expect(decodeText(bytes)).toBe("Sword\nÉpée");
});

test("no bytes are no text", () => {
  expect(decodeText(new Uint8Array())).toBe("");
});
