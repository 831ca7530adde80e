// Reads TMX and TSX into the shape that Tiled's JSON has, so that one reader serves both.
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { excerpt } from "../../core/text.ts";
import { refusalAt } from "../siblings.ts";
import { Part, type Value } from "../documents/part.ts";

interface Element {
  tag: string;
  line: number;
  attributes: Record<string, string>;
  children: Element[];
  text: string;
}

type Parsed = Record<string | symbol, unknown>;

const PLACE = XMLParser.getMetaDataSymbol() as symbol;
const LAYER_TYPES = new Map([
  ["layer", "tilelayer"],
  ["objectgroup", "objectgroup"],
  ["imagelayer", "imagelayer"],
  ["group", "group"],
]);
const LISTS = new Map([
  ["tileset", "tilesets"],
  ["tile", "tiles"],
  ["object", "objects"],
]);

export function readXml(text: string): Part {
  const verdict = XMLValidator.validate(text);
  if (verdict !== true) {
    // Several tags that are left open are put on line 1.
    const isCut = verdict.err.msg.startsWith("Invalid '[");
    if (isCut) throw refusalAt(text.trimEnd().split("\n").length, "The XML is cut short.");
    throw refusalAt(verdict.err.line, `The XML is broken: ${excerpt(verdict.err.msg, 120)}`);
  }
  const [root] = elementsOf(parsed(text), lineFinder(text));
  if (!root) throw refusalAt(1, "The XML has no element.");
  return partOf(root).set("type", root.tag);
}

function parsed(text: string): Parsed[] {
  const parser = new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: "",
    ignorePiTags: true,
    parseTagValue: false,
    trimValues: false,
    htmlEntities: true,
    captureMetaData: true,
  });
  try {
    return parser.parse(text) as Parsed[];
  } catch (error) {
    throw refusalAt(1, `The XML cannot be read: ${excerpt((error as Error).message, 120)}`);
  }
}

/** The line of each place in the text. Places must be asked for in order. */
function lineFinder(text: string): (place: number) => number {
  let [at, line] = [0, 1];
  return (place) => {
    for (; at < place; at++) if (text[at] === "\n") line++;
    return line;
  };
}

function elementsOf(nodes: Parsed[], lineAt: (place: number) => number): Element[] {
  return nodes.flatMap((node) => {
    const tag = Object.keys(node).find((key) => key !== ":@") ?? "";
    if (!Array.isArray(node[tag])) return [];
    const inside = node[tag] as Parsed[];
    return {
      tag,
      line: lineAt((node[PLACE] as { startIndex?: number } | undefined)?.startIndex ?? 0),
      attributes: (node[":@"] ?? {}) as Record<string, string>,
      children: elementsOf(inside, lineAt),
      text: inside.map((each) => (each["#text"] as string | undefined) ?? "").join(""),
    };
  });
}

function attributesOf({ attributes, line }: Element): Part {
  const part = new Part(line);
  for (const [name, value] of Object.entries(attributes)) part.set(name, value);
  return part;
}

function partOf(element: Element): Part {
  const part = attributesOf(element);
  function add(list: string, value: Value): void {
    const values = part.get(list);
    if (Array.isArray(values)) values.push(value);
    else part.set(list, [value]);
  }
  for (const child of element.children) {
    const { tag, line, attributes } = child;
    const [layerType, list] = [LAYER_TYPES.get(tag), LISTS.get(tag)];
    if (layerType && element.tag !== "tile") add("layers", partOf(child).set("type", layerType));
    else if (list) add(list, partOf(child));
    else if (tag === "properties") part.set(tag, child.children.map(propertyOf), line);
    else if (tag === "animation") part.set(tag, child.children.map(attributesOf), line);
    else if (tag === "ellipse" || tag === "point" || tag === "capsule") part.set(tag, true, line);
    else if (tag === "polygon" || tag === "polyline") part.set(tag, pointsOf(child), line);
    else if (tag === "data") setData(part, child);
    else if (tag === "image") {
      if (child.children.length > 0)
        throw refusalAt(line, "Pictures embedded in the file are not supported.");
      part
        .set("image", attributes.source ?? null, line)
        .set("transparentcolor", attributes.trans ?? null, line);
      part
        .set("imagewidth", attributes.width ?? null, line)
        .set("imageheight", attributes.height ?? null, line);
    } else part.set(tag, partOf(child), line);
  }
  return part;
}

function propertyOf(element: Element): Part {
  return attributesOf(element).set("value", element.attributes.value ?? element.text);
}

function pointsOf({ attributes, line }: Element): Part[] {
  return (attributes.points?.match(/\S+/g) ?? []).map((pair) => {
    const [x = null, y = null] = pair.split(",");
    return new Part(line).set("x", x).set("y", y);
  });
}

function setData(layer: Part, data: Element): void {
  const { encoding = null, compression = null } = data.attributes;
  layer.set("encoding", encoding, data.line).set("compression", compression, data.line);
  const withCells = (part: Part, { text, children, line }: Element): Part =>
    part.set("data", encoding ? text : children.map((tile) => attributesOf(tile).get("gid") ?? 0), line);
  const chunks = data.children.filter(({ tag }) => tag === "chunk");
  if (chunks.length === 0) withCells(layer, data);
  else {
    const parts = chunks.map((chunk) => withCells(attributesOf(chunk), chunk));
    layer.set("chunks", parts);
  }
}
