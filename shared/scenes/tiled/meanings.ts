// What a layer, a tile or a shape means in a scene, by its properties, its class or its name.
// docs/reference/importing.md has the table.
import { excerpt } from "../../core/text.ts";
import type { Part } from "../documents/part.ts";
import type { SceneDeclaration } from "../files/scene-file.ts";
import { faultInName } from "../names.ts";
import type { Shape } from "../shapes.ts";
import { refusalAt } from "../siblings.ts";
import type { MapObject } from "./map-object.ts";
import type { Layer } from "./read-map.ts";
import type { Tile, Work } from "./tile-sets.ts";
import { gistOf, namesWall, says, saysSolid, soundsSolid } from "./words.ts";

const labelsOf = (layer: Part): string[] => [layer.text("class"), layer.text("name")];

/** What a layer says, or else the nearest of its groups that says anything. */
function saidBy({ lineage }: Layer, ask: (layer: Part) => boolean | undefined): boolean | undefined {
  return lineage.map(ask).find((answer) => answer !== undefined);
}

/** `true` if all its tiles are solid, and `false` if none may be. */
export function solidityOf(layer: Layer): boolean | undefined {
  const isNamed = (label: string): boolean => /^(?:collision|collider|solid)s?$/.test(gistOf(label));
  return saidBy(layer, (part) => saysSolid(part.properties()) ?? (labelsOf(part).some(isNamed) || undefined));
}

const ABOVE =
  /^(?:(?:above|over|in front of)(?: ?(?:player|hero|character|sprite)s?)?|over ?head|overlay|foreground|fg|front|roofs?|canopy|tree ?tops?)$/;
const BELOW = /^(?:(?:below|under|behind)(?: ?(?:player|hero|character|sprite)s?)?)$/;

/** Whether a layer says that it covers the player, or that it does not. */
export function coversPlayer(layer: Layer): boolean | undefined {
  return saidBy(layer, (part) => {
    const isCalled = (words: RegExp): boolean => labelsOf(part).some((label) => words.test(gistOf(label)));
    const byName = isCalled(BELOW) ? false : isCalled(ABOVE) || undefined;
    return says(part.properties(), "above", "aboveplayer", "overhead", "foreground") ?? byName;
  });
}

export function isSolidTile({ properties, className }: Tile): boolean {
  return saysSolid(properties) ?? namesWall(className);
}

/** What was drawn on a tile in the collision editor is solid, unless it says that it is not. */
export function solidShapesOf({ shapes }: Tile): MapObject[] {
  return shapes.filter(
    (shape) => saysSolid(shape.properties) ?? soundsSolid(shape.className || shape.name) ?? true,
  );
}

/** A class that is not known names something other than a wall. A shape that says nothing at all is one. */
export function isSolidShape({ properties, className, name }: MapObject, layer: Layer): boolean {
  const byLayer = saidBy(layer, (part) =>
    labelsOf(part)
      .map(soundsSolid)
      .find((each) => each !== undefined),
  );
  return (
    saysSolid(properties) ??
    (solidityOf(layer) === false ? false : undefined) ??
    soundsSolid(className) ??
    solidityOf(layer) ??
    (className === ""
      ? (soundsSolid(name) ?? byLayer ?? true)
      : namesWall(name) || labelsOf(layer.part).some(namesWall))
  );
}

/** For an entrance or a door, a function that gives the line for each of its bounds. */
export function wayOf(object: MapObject, work: Work): ((bound: Shape) => SceneDeclaration) | undefined {
  const { className, name, properties, line } = object;
  function target(property: string): string | undefined {
    const text = properties.text(property).trim() || (className === "" ? "" : name);
    const fault = faultInName(text);
    if (!fault) return text;
    const how = `Give it a property "${property}", or a class and a name`;
    const message = `The ${property} of this ${excerpt(className || name).toLowerCase() || "object"} ${fault}. ${how}.`;
    if (text !== "") throw refusalAt(line, message);
    work.warn(line, `${message} Until then it leads nowhere.`);
    return undefined;
  }
  if (properties.text("scene") !== "" || /^(?:entrance|exit)$/i.test(className)) {
    const scene = target("scene");
    const hasPoint = properties.get("x") !== null || properties.get("y") !== null;
    const point = hasPoint ? { toX: properties.number("x"), toY: properties.number("y") } : {};
    return scene === undefined ? undefined : (bound) => ({ kind: "entrance", scene, ...point, ...bound });
  }
  if (properties.text("game") !== "" || /^game$/i.test(className)) {
    const game = target("game")?.toLowerCase();
    return game === undefined ? undefined : (bound) => ({ kind: "door", game, ...bound });
  }
  return undefined;
}
