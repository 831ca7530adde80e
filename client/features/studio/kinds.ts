import particles from "pixelarticons/svg/sparkles.svg";
import role from "pixelarticons/svg/script.svg";
import scene from "pixelarticons/svg/map.svg";
import sprite from "pixelarticons/svg/image.svg";
import type { ComponentType } from "preact";
import type { ThingKind } from "../../../shared/features/studio/things.ts";
import type { EditorProps, StarterProps } from "./editors.ts";

interface Kind {
  plural: string;
  blurb: string;
  icon: string;
  load: () => Promise<{ Editor: ComponentType<EditorProps>; Starter: ComponentType<StarterProps> }>;
}

export const KINDS: Record<ThingKind, Kind> = {
  scene: {
    plural: "Scenes",
    blurb: "A place to walk in, with lights, walls and ways out.",
    icon: scene,
    load: () => import("./scene/editor.tsx"),
  },
  sprite: {
    plural: "Sprites",
    blurb: "A picture, or frames that move.",
    icon: sprite,
    load: () => import("./sprite/editor.tsx"),
  },
  particles: {
    plural: "Particles",
    blurb: "Fire, rain, smoke and sparks.",
    icon: particles,
    load: () => import("./particles/editor.tsx"),
  },
  role: {
    plural: "Roles",
    blurb: "A round for a sprite to walk.",
    icon: role,
    load: () => import("./role/editor.tsx"),
  },
};
