// Draws a model from eight sides, as the frames of an animated sprite. Its top is +y and its front +z.
import { refusal } from "../../core/refusal.ts";
import { blank, type Pixels } from "../png.ts";
import { clamp, heading } from "../shapes.ts";
import type { Material } from "./materials.ts";
import type { Model, Triangle, Vector } from "./obj-file.ts";

export const USUAL_FACING_SIDE = 48;

/** The `animations.txt` of the eight frames, which go clockwise from facing right. */
export const FACING_ANIMATIONS = [
  ...["Idle", "Walk"].flatMap((doing) => [`${doing} 0`, `${doing}Down 2`, `${doing}Left 4`, `${doing}Up 6`]),
  "Turn 0 1 2 3 4 5 6 7",
  "",
].join("\n");

/** The camera looks down by this many degrees. */
const TILT = heading(30);
/** Towards the light: up, to the left and to the front, as in the shipped art. */
const LIGHT: Vector = [-0.48, -0.64, 0.6];
const AMBIENT = 0.5;
const GREY: Vector = [0.8, 0.8, 0.8];

/** Frame 0 faces right, 2 down, 4 left and 6 up. All share a scale and a place, at which the model just fits. */
export function drawFacings(model: Model, materials: ReadonlyMap<string, Material>, side: number): Pixels[] {
  if (model.triangles.length === 0) throw refusal("bad-request", "The model has no faces to draw.");
  const used = [...new Set(model.triangles.flatMap(({ corners }) => corners.map(({ vertex }) => vertex)))];
  const points = used.map((vertex) => model.vertices[vertex] as Vector);
  const [midX, midZ] = [middleOf(rangeOf(points, 0)), middleOf(rangeOf(points, 2))];
  const views = Array.from({ length: 8 }, (_, facing) => {
    const turn = heading(90 - 45 * facing);
    /** To the right, down, and towards the camera. */
    return ([x, y, z]: Vector): Vector => {
      const [right, near] = [
        (x - midX) * turn.x + (z - midZ) * turn.y,
        (z - midZ) * turn.x - (x - midX) * turn.y,
      ];
      return [right, near * TILT.y - y * TILT.x, near * TILT.x + y * TILT.y];
    };
  });
  const ranges = views.map((view) => {
    const seen = points.map(view);
    return { across: rangeOf(seen, 0), down: rangeOf(seen, 1) };
  });
  const reach = Math.max(...ranges.flatMap(({ across }) => across.map(Math.abs)));
  const ends = ranges.flatMap(({ down }) => down);
  const [top, bottom] = [Math.min(...ends), Math.max(...ends)];
  const scale = side / (Math.max(2 * reach, bottom - top) || 1);

  return views.map((view) => {
    const placed = model.vertices.map((vertex): Vector => {
      const [x, y, z] = view(vertex);
      return [side / 2 + x * scale, side + (y - bottom) * scale, z * scale];
    });
    const frame = { picture: blank(side, side), depths: new Float64Array(side * side).fill(-Infinity) };
    for (const triangle of model.triangles)
      fill(frame, placed, triangle, model, materials.get(triangle.material ?? ""));
    return frame.picture;
  });
}

const middleOf = ([least, most]: [number, number]): number => (least + most) / 2;

function rangeOf(points: readonly Vector[], axis: 0 | 1 | 2): [number, number] {
  let [least, most] = [Infinity, -Infinity];
  for (const point of points) [least, most] = [Math.min(least, point[axis]), Math.max(most, point[axis])];
  return [least, most];
}

/** Both sides of a face are drawn, since many models wind their faces either way. */
function lightOn(a: Vector, b: Vector, c: Vector): number {
  const [ux, uy, uz, vx, vy, vz] = [
    b[0] - a[0],
    b[1] - a[1],
    b[2] - a[2],
    c[0] - a[0],
    c[1] - a[1],
    c[2] - a[2],
  ];
  const [x, y, z] = [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
  const lit =
    (Math.sign(z) * (x * LIGHT[0] + y * LIGHT[1] + z * LIGHT[2])) / Math.sqrt(x * x + y * y + z * z);
  return AMBIENT + (1 - AMBIENT) * Math.max(0, lit);
}

function fill(
  { picture, depths }: { picture: Pixels; depths: Float64Array },
  placed: readonly Vector[],
  { corners }: Triangle,
  { texCoords }: Model,
  material: Material | undefined,
): void {
  const points = corners.map(({ vertex }) => placed[vertex]) as [Vector, Vector, Vector];
  const [a, b, c] = points;
  const area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
  if (Math.abs(area) < 1e-9) return;
  const [[left, right], [top, bottom]] = [rangeOf(points, 0), rangeOf(points, 1)];
  const light = lightOn(a, b, c);
  const uvs = corners.map(({ texCoord }) => texCoords[texCoord ?? -1]);
  const texture = uvs.every(Boolean) ? material?.texture : undefined;
  const colour = material?.colour ?? (texture ? [1, 1, 1] : GREY);
  // A pixel on the line between two faces must not fall through for a rounding.
  const edge = -1e-9;

  for (let y = Math.max(0, Math.floor(top)); y < Math.min(picture.height, bottom); y++) {
    for (let x = Math.max(0, Math.floor(left)); x < Math.min(picture.width, right); x++) {
      const [px, py] = [x + 0.5 - a[0], y + 0.5 - a[1]];
      const toB = (px * (c[1] - a[1]) - py * (c[0] - a[0])) / area;
      const toC = (py * (b[0] - a[0]) - px * (b[1] - a[1])) / area;
      const toA = 1 - toB - toC;
      const [depth, at] = [toA * a[2] + toB * b[2] + toC * c[2], y * picture.width + x];
      if (toA < edge || toB < edge || toC < edge || depth <= (depths[at] as number) + 1e-6) continue;
      const blend = (i: 0 | 1): number =>
        toA * (uvs[0]?.[i] ?? 0) + toB * (uvs[1]?.[i] ?? 0) + toC * (uvs[2]?.[i] ?? 0);
      const texel = texture && texelAt(texture, blend(0), 1 - blend(1));
      if ((texel?.[3] ?? 255) < 128) continue;
      depths[at] = depth;
      for (let i = 0; i < 3; i++) {
        picture.data[at * 4 + i] = Math.round(clamp(colour[i] ?? 0, 0, 1) * (texel?.[i] ?? 255) * light);
      }
      picture.data[at * 4 + 3] = 255;
    }
  }
}

/** A texture repeats. */
function texelAt({ width, height, data }: Pixels, u: number, v: number): Uint8Array {
  const within = (share: number, length: number): number =>
    Math.min(length - 1, Math.floor((share - Math.floor(share)) * length));
  const at = (within(v, height) * width + within(u, width)) * 4;
  return data.subarray(at, at + 4);
}
