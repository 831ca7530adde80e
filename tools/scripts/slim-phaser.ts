import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Plugin } from "vite";

/** Phaser's custom builds are made from its source, which its package holds but does not export. */
const SOURCE = join(dirname(fileURLToPath(import.meta.resolve("phaser/package.json"))), "src");

/** Its source asks for each as `typeof NAME`. The values are those of its own build. */
const SWITCHES: Record<string, boolean> = {
  CANVAS_RENDERER: true,
  WEBGL_RENDERER: true,
  FEATURE_SOUND: true,
  WEBGL_DEBUG: false,
  PLUGIN_CAMERA3D: false,
  PLUGIN_FBINSTANT: false,
};
const SWITCH = new RegExp(String.raw`typeof (${Object.keys(SWITCHES).join("|")})\b`, "g");

/** Builds Phaser from the parts in phaser-parts.js. It is not for a project's page, whose scenes may use any part. */
export function slimPhaser(): Plugin {
  return {
    name: "slim-phaser",
    apply: "build",
    config: () => ({
      resolve: {
        alias: [
          { find: /^phaser$/, replacement: join(import.meta.dirname, "phaser-parts.js") },
          { find: "phaser/src", replacement: SOURCE },
        ],
      },
    }),
    transform: {
      filter: { id: /\/phaser\/src\// },
      handler: (code) => code.replaceAll(SWITCH, (_, name: string) => String(SWITCHES[name])),
    },
  };
}
