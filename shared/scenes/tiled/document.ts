import { decodeText } from "../../core/decode-text.ts";
import { excerpt } from "../../core/text.ts";
import { refusalAt } from "../siblings.ts";
import { readJson } from "../documents/json.ts";
import type { Part } from "../documents/part.ts";
import { readXml } from "./xml.ts";

/** One of Tiled's files, in XML or in JSON, whatever its name ends in. */
export function readDocument(bytes: Uint8Array, kind: "map" | "tileset" | "template"): Part {
  const text = decodeText(bytes).replace(/\r\n?/g, "\n");
  const start = text.search(/\S/);
  if (text[start] !== "<" && text[start] !== "{") {
    throw refusalAt(
      1,
      `This is not a Tiled ${kind}: it ${start < 0 ? "is empty" : "is neither XML nor JSON"}.`,
    );
  }
  // Nothing may come before an XML declaration, so it goes, and its line stays.
  const root = text[start] === "{" ? readJson(text) : readXml(text.replace(/<\?xml [^>\n]*\?>/, ""));
  const type = root.word("type") || kind;
  if (type !== kind) throw root.fault("type", `This is not a Tiled ${kind}, but a "${excerpt(type)}".`);
  return root;
}
