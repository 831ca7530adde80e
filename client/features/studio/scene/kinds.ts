// What the editor calls each kind of line and each field, and how it draws them.
import wall from "pixelarticons/svg/square.svg";
import door from "pixelarticons/svg/gamepad.svg";
import entrance from "pixelarticons/svg/login.svg";
import tiles from "pixelarticons/svg/grid-3x3.svg";
import picture from "pixelarticons/svg/image.svg";
import bulb from "pixelarticons/svg/lightbulb.svg";
import mark from "pixelarticons/svg/map-pin.svg";
import notice from "pixelarticons/svg/note.svg";
import sparkles from "pixelarticons/svg/sparkles.svg";
import spotlight from "pixelarticons/svg/spotlight.svg";
import sun from "pixelarticons/svg/sun.svg";
import sound from "pixelarticons/svg/volume-3.svg";
import type { Colour } from "../../../../shared/scenes/palette.ts";
import type { Draft, Row } from "../../../../shared/features/studio/scene/draft.ts";
import type { Kind } from "../../../../shared/features/studio/scene/edit.ts";

export interface Look {
  group: "Sprites" | "Particles" | "Lights" | "Sounds" | "Bounds" | "Tiles";
  icon: string;
  colour: Colour;
}

/** The kinds that are things of their own, and so are listed. */
export const LOOKS: Partial<Record<Kind, Look>> = {
  sprite: { group: "Sprites", icon: picture, colour: "white" },
  animatedSprite: { group: "Sprites", icon: picture, colour: "white" },
  particles: { group: "Particles", icon: sparkles, colour: "orange" },
  pointLight: { group: "Lights", icon: bulb, colour: "gold" },
  directionalLight: { group: "Lights", icon: spotlight, colour: "gold" },
  globalLight: { group: "Lights", icon: sun, colour: "gold" },
  soundSource: { group: "Sounds", icon: sound, colour: "sky" },
  backgroundSound: { group: "Sounds", icon: sound, colour: "sky" },
  solid: { group: "Bounds", icon: wall, colour: "pink" },
  soundZone: { group: "Bounds", icon: sound, colour: "sky" },
  entrance: { group: "Bounds", icon: entrance, colour: "lime" },
  door: { group: "Bounds", icon: door, colour: "violet" },
  notice: { group: "Bounds", icon: notice, colour: "sand" },
  mark: { group: "Bounds", icon: mark, colour: "orange" },
  tileLayer: { group: "Tiles", icon: tiles, colour: "fog" },
  tileSet: { group: "Tiles", icon: picture, colour: "fog" },
};

export const KIND_NAMES: Record<Kind, string> = {
  width: "Width",
  height: "Height",
  plain: "Plain colours",
  shadeOpacity: "Darkness",
  shadeColour: "Colour of the dark",
  shadePace: "Day and night",
  leastShade: "Darkness at noon",
  mostShade: "Darkness at midnight",
  title: "Title",
  view: "View",
  depthSort: "Sorted layer",
  backgroundColour: "Background colour",
  parallaxOrigin: "Parallax origin",
  sprite: "Sprite",
  animatedSprite: "Animated sprite",
  particles: "Particles",
  backgroundSound: "Background sound",
  soundSource: "Sound source",
  solid: "Wall",
  soundZone: "Sound zone",
  entrance: "Entrance",
  door: "Game door",
  notice: "Notice",
  mark: "Mark",
  noShadow: "No shadow",
  pointLight: "Point light",
  directionalLight: "Directional light",
  globalLight: "Global light",
  lightCone: "Cone",
  lightFlicker: "Flicker",
  lightCarrier: "Carried light",
  role: "Role",
  player: "Player",
  look: "Look",
  shadow: "Shadow",
  animation: "Animation",
  spriteBound: "Bound",
  spriteTitle: "Name",
  dialog: "Dialog page",
  spriteParallax: "Parallax",
  stat: "Stat",
  tileSet: "Tile set",
  tileLayer: "Tile layer",
  tileRow: "Tile row",
  tileParallax: "Parallax",
  tileAnimation: "Animated tile",
};

const FIELD_NAMES: Record<string, string> = {
  w: "Width",
  h: "Height",
  toX: "Arrive at x",
  toY: "Arrive at y",
  scene: "Leads to",
  tileW: "Tile width",
  tileH: "Tile height",
  cellW: "Cell width",
  cellH: "Cell height",
  first: "First tile",
};

export function fieldName(field: string): string {
  return FIELD_NAMES[field] ?? field.charAt(0).toUpperCase() + field.slice(1);
}

/** What tells a thing from others of its kind. */
export function labelOf(draft: Draft, { id, declaration }: Row): string {
  const values = (declaration ?? {}) as Record<string, string | undefined>;
  const { name, sound: heard, scene, game, page } = values;
  const own = draft.idOf(id) ?? values.id ?? name ?? heard ?? scene ?? game ?? page;
  return own ?? (declaration ? KIND_NAMES[declaration.kind] : `Line ${draft.lineOf(id)}`);
}
