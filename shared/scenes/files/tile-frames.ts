import { excerpt } from "../../core/text.ts";
import { MOST_FRAMES } from "./animations-file.ts";
import { BadValue, type Field } from "./fields.ts";

export interface TileFrame {
  tile: number;
  ms: number;
}

/** `4@250,5@250`: each tile, and for how many milliseconds it shows. */
export const tileFrames: Field<TileFrame[]> = {
  input: { type: "text" },
  read(text) {
    const frames = text.split(",");
    if (frames.length > MOST_FRAMES) throw new BadValue(`can be at most ${MOST_FRAMES}`);
    return frames.map((written) => {
      const [, tile, ms] = /^(\d{1,8})\s*@\s*([1-9]\d{0,7})$/.exec(written.trim()) ?? [];
      if (tile === undefined)
        throw new BadValue(`must be a tile and its milliseconds, such as 4@250, not "${excerpt(written)}"`);
      return { tile: Number(tile), ms: Number(ms) };
    });
  },
  write: (frames) => frames.map(({ tile, ms }) => `${tile}@${ms}`).join(","),
};
