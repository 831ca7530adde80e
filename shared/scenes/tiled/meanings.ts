// What a shape means in a scene, by its class or its name. docs/importing.md has the table.
import { excerpt } from "../../core/text.ts";
import type { SceneDeclaration } from "../files/scene-file.ts";
import { faultInName } from "../names.ts";
import type { Shape } from "../shapes.ts";
import { refusalAt } from "../siblings.ts";
import type { MapObject } from "./map-object.ts";
import type { Layer } from "./read-map.ts";
import { saysSolid } from "./tile-sets.ts";

const wordOf = ({ className, name }: MapObject): string => (className || name).toLowerCase();

export function isStart(object: MapObject): boolean {
  return /^(?:player|(?:player[ _-]?)?(?:start|spawn)(?:[ _-]?point)?)$/.test(wordOf(object));
}

export function isSolidLayer({ name, part }: Layer): boolean {
  const says = saysSolid(part.properties());
  return says ?? [name, part.text("class")].some((word) => /^(?:collisions?|solids?)$/i.test(word.trim()));
}

/** A function that gives the line for each of a shape's bounds, or `null` if the shape is to have none. */
export function meaningOf(object: MapObject, layer: Layer): ((bound: Shape) => SceneDeclaration) | null {
  const { className, name, properties, line } = object;
  function target(property: string): string {
    const text = properties.text(property).trim() || (className === "" ? "" : name);
    const fault = faultInName(text);
    if (!fault) return text;
    const how = `Give it a property "${property}", or a class and a name`;
    throw refusalAt(line, `The ${property} of this ${excerpt(wordOf(object)) || "object"} ${fault}. ${how}.`);
  }
  if (properties.get("scene") !== null || /^(?:entrance|exit)$/i.test(className)) {
    const scene = target("scene");
    const hasPoint = properties.get("x") !== null || properties.get("y") !== null;
    const point = hasPoint ? { toX: properties.number("x"), toY: properties.number("y") } : {};
    return (bound) => ({ kind: "entrance", scene, ...point, ...bound });
  }
  if (properties.get("game") !== null || /^game$/i.test(className)) {
    const game = target("game").toLowerCase();
    return (bound) => ({ kind: "door", game, ...bound });
  }
  if (!(saysSolid(properties) ?? saysSolid(layer.part.properties()) ?? true)) return null;
  const id = [name, className].find((text) => faultInName(text) === null);
  return (bound) => ({ kind: "solid", id, ...bound });
}
