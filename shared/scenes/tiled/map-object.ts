import type { Box, Point } from "../shapes.ts";
import { LARGEST_GID, tileOf } from "./cells.ts";
import type { Part } from "../documents/part.ts";

/** It turns about its `x` and `y`. */
export interface MapObject extends Box {
  form: "rectangle" | "ellipse" | "polygon" | "polyline" | "point" | "text" | "tile";
  line: number;
  name: string;
  className: string;
  /** In degrees, clockwise. */
  rotation: number;
  isVisible: boolean;
  gid: number;
  /** A polygon's or a polyline's, from `x` and `y`. */
  points: Point[];
  properties: Part;
}

/** Called its type before Tiled 1.9, and again in the files of 1.10. */
export const classOf = (part: Part): string => (part.text("class") || part.text("type")).trim();

/** What it has from a template is not in it, unless `Templates` has filled that in. */
export function readObject(part: Part): MapObject {
  if (part.flag("capsule")) throw part.fault("capsule", "Capsule objects are not supported.");
  const gid = part.whole("gid", 0, 0, LARGEST_GID);
  const [w, h] = [part.number("width", 0), part.number("height", 0)];
  const path = (["polygon", "polyline"] as const).find((name) => part.get(name) !== null);
  let form: MapObject["form"] = path ?? (part.flag("ellipse") ? "ellipse" : "rectangle");
  if (tileOf(gid) !== 0) form = "tile";
  else if (part.get("text") !== null) form = "text";
  else if (!path && w === 0 && h === 0) form = "point";
  return {
    form,
    line: part.line,
    name: part.text("name").trim(),
    className: classOf(part),
    x: part.number("x", 0),
    y: part.number("y", 0),
    w,
    h,
    rotation: part.number("rotation", 0),
    isVisible: part.flag("visible", true),
    gid,
    points: (path ? part.parts(path) : []).map((point) => ({ x: point.number("x"), y: point.number("y") })),
    properties: part.properties(),
  };
}
