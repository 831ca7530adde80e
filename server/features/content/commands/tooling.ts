import { LARGEST_PICTURE } from "../../../../shared/scenes/assets.ts";
import { wholeNumber } from "../../../base/terminal/number-flags.ts";
import type { Tooling } from "../../../base/terminal/tooling.ts";
import type { HeightmapFlags } from "./terrain.ts";

export const contentTooling: Tooling = {
  inspectors: async () => [
    (await import("./sheet-files.ts")).sheetInspector,
    (await import("./tiled-files.ts")).tiledInspector,
    (await import("./model-files.ts")).modelInspector,
    ...(await import("./content-files.ts")).CONTENT_INSPECTORS,
  ],

  addCommands(program) {
    program
      .command("heightmap")
      .description("make terrain, as a grey picture")
      .argument("<size>", "WxH in cells, such as 128x96")
      .argument("<out>", "the .png file to write")
      .option("--seed <seed>", "the same seed gives the same terrain")
      .option("--min <level>", "the lowest level", "0")
      .option("--max <level>", "the highest level", "255")
      .option("--cell <pixels>", "the side of a cell in the picture", wholeNumber(1, LARGEST_PICTURE), 1)
      .action(async (size: string, out: string, flags: HeightmapFlags) =>
        (await import("./terrain.ts")).saveHeightmap(size, out, flags),
      );

    program
      .command("island")
      .description("save the island of a seed as a scene, to change it")
      .argument("<out>", "a content tree, or its Scenes/NAME")
      .option("--seed <seed>", "the same seed gives the same island")
      .option("--force", "replace files that somebody else made or changed")
      .action(async (out: string, flags: { seed?: string; force?: boolean }) =>
        (await import("./terrain.ts")).saveIsland(out, flags),
      );
  },
};
