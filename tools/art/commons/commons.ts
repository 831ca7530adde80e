// Everything that is drawn for the Commons, by the folder of content/ that it goes in.
import type { Pixmap } from "../pixmap.ts";
import type { Animations } from "../quest/brush.ts";
import { BUILDINGS } from "./buildings.ts";
import { cover } from "./cover.ts";
import { CREATURES } from "./creatures.ts";
import { canopy, forest, FOREST_WATER } from "./forest.ts";
import { FURNITURE, MOVING_FURNITURE } from "./furniture.ts";
import { PEOPLE } from "./people.ts";
import { PLANTS } from "./plants.ts";
import { MOVING_PROPS, PROPS } from "./props.ts";
import { shore } from "./shore.ts";
import { SHORE_WATER } from "./shore-water.ts";
import { tavern } from "./tavern.ts";

export const MAPS = { Shore: shore(), Forest: forest(), Tavern: tavern() };

export const COMMONS_SPRITES: Record<string, Pixmap> = {
  ...PLANTS,
  ...PROPS,
  ...BUILDINGS,
  ...FURNITURE,
  canopy: canopy(MAPS.Forest),
  "commons-cover": cover(),
};

export const COMMONS_ANIMATED: Record<string, Animations> = {
  ...PEOPLE,
  ...CREATURES,
  ...MOVING_PROPS,
  ...MOVING_FURNITURE,
  ...SHORE_WATER,
  ...FOREST_WATER,
};
