// Tile objects and image layers become sprites.
import { LARGEST_PICTURE } from "../assets.ts";
import { evenlyPaced } from "../even-pace.ts";
import type { Declared } from "../files/scene-file.ts";
import type { Pixels } from "../png.ts";
import type { Box, Point } from "../shapes.ts";
import type { FramedSprite } from "../sheets/framed-sprite.ts";
import { refusalAt } from "../siblings.ts";
import { flipsOf, tileOf } from "./cells.ts";
import type { MapObject } from "./map-object.ts";
import { boxAround, cornersOf, frameOf, type Move } from "./outlines.ts";
import { flipped, resampled, tinted } from "../pixels.ts";
import type { Layer } from "./read-map.ts";
import type { Frame, Tile, Work } from "./tile-sets.ts";

/** Where a tile object's picture is, in the object's own frame. */
function boxOf({ w: givenW, h: givenH }: MapObject, { picture, offset, anchor }: Tile): Box {
  const [w, h] = [Math.abs(givenW) || picture.width, Math.abs(givenH) || picture.height];
  return {
    x: (offset.x / picture.width - anchor.x) * w,
    y: (offset.y / picture.height - anchor.y) * h,
    w,
    h,
  };
}

/** From a tile's own pixels to their places once it is flipped. */
export function flipIn({ width, height }: Pixels, flips: string): Move {
  const [d, h, v] = ["d", "h", "v"].map((flip) => flips.includes(flip));
  return (point) => {
    const [x, y] = d ? [point.y, point.x] : [point.x, point.y];
    return { x: h ? (d ? height : width) - x : x, y: v ? (d ? width : height) - y : y };
  };
}

/** From a tile's own pixels to their places in the layer of an object that shows it. */
export function placeOn(object: MapObject, tile: Tile): Move {
  const flips = flipsOf(object.gid);
  const [box, frame, flip] = [boxOf(object, tile), frameOf(object), flipIn(tile.picture, flips)];
  const { width, height } = tile.picture;
  const [across, down] = flips.includes("d") ? [height, width] : [width, height];
  return (point) => {
    const { x, y } = flip(point);
    return frame({ x: box.x + (x * box.w) / across, y: box.y + (y * box.h) / down });
  };
}

export class Sprites {
  /** By name. */
  readonly pictures = new Map<string, Pixels>();
  readonly animated = new Map<string, FramedSprite>();
  readonly #names = new Map<string, string>();
  readonly #prefix: string;
  readonly #work: Work;

  constructor(prefix: string, work: Work) {
    this.#prefix = prefix;
    this.#work = work;
  }

  ofObject(
    object: MapObject,
    tile: Tile,
    layer: Layer,
    origin: Point,
    level: number,
  ): Declared<"sprite" | "animatedSprite"> {
    const { gid, line, rotation } = object;
    const [box, flips] = [boxOf(object, tile), flipsOf(gid)];
    const { width, height } = tile.picture;
    if (!tile.frames && rotation % 360 === 0 && !flips.includes("d")) {
      const name = this.named(`${tileOf(gid)}`, layer, width * height, line, () => tile.picture);
      const [w, h] = [flips.includes("h") ? -box.w : box.w, flips.includes("v") ? -box.h : box.h];
      const size = w === width && h === height ? {} : { w, h };
      const [x, y] = [origin.x + object.x + box.x, origin.y + object.y + box.y];
      return { kind: "sprite", name, x, y, ...size, layer: level };
    }
    // A scene cannot turn a sprite, nor size or flip an animated one.
    const atZero = { ...object, x: 0, y: 0 };
    const around = boxAround(cornersOf(box).map(frameOf(atZero)));
    const [left, top] = [Math.floor(around.x), Math.floor(around.y)];
    const [w, h] = [Math.ceil(around.x + around.w) - left, Math.ceil(around.y + around.h) - top];
    if (Math.max(w, h) > LARGEST_PICTURE) {
      throw refusalAt(line, `A turned or animated object can be at most ${LARGEST_PICTURE} pixels across.`);
    }
    const back = frameOf({ ...atZero, rotation: -rotation });
    const draw = (frame: Pixels): Pixels => {
      const picture = flipped(frame, flips);
      return resampled(picture, w || 1, h || 1, (column, row) => {
        const { x, y } = back({ x: left + column + 0.5, y: top + row + 0.5 });
        return { x: ((x - box.x) * picture.width) / box.w, y: ((y - box.y) * picture.height) / box.h };
      });
    };
    const [key, pixels] = [[gid, rotation, box.w, box.h].join(), w * h + width * height];
    const place = { x: origin.x + object.x + left, y: origin.y + object.y + top, layer: level };
    const { frames } = tile;
    if (!frames)
      return {
        kind: "sprite",
        name: this.named(key, layer, pixels, line, () => draw(tile.picture)),
        ...place,
      };
    const name = this.#once(key, layer, pixels * frames.length, line, (made, tint) =>
      this.animated.set(
        made,
        spriteOf(frames, (frame) => tinted(draw(frame), tint)),
      ),
    );
    return { kind: "animatedSprite", name, ...place };
  }

  /** The name of a sprite with the layer's tint and opacity. `draw` is called once for each `key` and look. */
  named(key: string, layer: Layer, pixels: number, line: number, draw: () => Pixels): string {
    return this.#once(key, layer, pixels, line, (name, tint) =>
      this.pictures.set(name, tinted(draw(), tint)),
    );
  }

  #once(
    key: string,
    layer: Layer,
    pixels: number,
    line: number,
    make: (name: string, tint: number[]) => void,
  ): string {
    const tint = layer.tint.with(3, (layer.tint[3] ?? 1) * layer.opacity);
    const known = this.#names.get(`${key}/${tint.join()}`);
    if (known) return known;
    this.#work.budget.spend("drawn", pixels, line);
    const name = `${this.#prefix}${this.#names.size + 1}`;
    this.#names.set(`${key}/${tint.join()}`, name);
    make(name, tint);
    return name;
  }
}

function spriteOf(frames: Frame[], draw: (picture: Pixels) => Pixels): FramedSprite {
  const pictures = [...new Set(frames.map(({ picture }) => picture))];
  const timed = frames.map(({ picture, ms }) => ({ frame: pictures.indexOf(picture), ms }));
  return { frames: pictures.map(draw), animations: [evenlyPaced("Idle", timed)] };
}
