// The Tavern's map: its floor, rugs and walls.
import { Canvas, chance } from "../quest/brush.ts";
import { barrel } from "./props.ts";
import { darken, each, noise, outside, stoneAt, tone, weave, write } from "./texture.ts";

const [WIDTH, HEIGHT] = [432, 288];
const FLOOR_TOP = 72;

function floorAt(x: number, y: number): string {
  const row = Math.floor(y / 8);
  const along = x + Math.floor(chance(row) * 56);
  if (y % 8 === 7 || along % 56 === 0) return "B";
  if (along % 56 === 3 && y % 4 === 1) return "B";
  const wear = chance(Math.floor(along / 56), row);
  if (y % 8 === 0) return noise(along, y, 14) < 0.3 + wear * 0.5 ? "t" : "c";
  const grain = noise(along, y * 14, 16, 2);
  return grain > 0.87 - wear * 0.08 && x % 2 === 0 ? "t" : grain < 0.1 && x % 2 === 0 ? "B" : "c";
}

function wallAt(x: number, y: number): string {
  if (y < 16) return tone("cBB", (y - 10) / 2);
  if (x % 72 < 6) return "tccccB".charAt(x % 72);
  if (y > 53) return y < 56 ? "bN".charAt(y - 54) : y > 69 ? "n" : x % 6 === 0 ? "n" : "N";
  const stone = stoneAt(x, y, 9, 6);
  if (noise(x, y, 15, 5) > 0.74) return stone.inset < 0.14 ? "c" : tone("at", 1 + stone.facing * 2);
  return tone("tae", (y - 14) / 5, x, y, 0.5);
}

function rug(
  view: Canvas,
  [field = "", dark = "", trim = ""]: string,
  left: number,
  top: number,
  width: number,
  height: number,
): void {
  const key = ["#####.", "#...#.", "#.###.", "#....."];
  weave(view, left - 2, top, width + 4, height, (_, y) => y % 2 === 1 && "a");
  weave(view, left, top, width, height, (x, y) => {
    const [fromSide, fromEnd] = [Math.min(x, width - 1 - x), Math.min(y, height - 1 - y)];
    const inset = Math.min(fromSide, fromEnd);
    if (inset === 7) return trim;
    if (inset < 7) return key[inset - 2]?.[(fromSide < fromEnd ? y : x) % 6] === "#" ? trim : dark;
    return Math.abs((x % 8) - 4) + Math.abs((y % 8) - 4) === 2 ? dark : field;
  });
}

function hearth(view: Canvas): void {
  view.layer((stack) => {
    weave(stack, 184, 10, 64, 68, (x, y) => {
      if (y < 26 && Math.abs(x - 31.5) > 24) return false;
      const mouth = y < 50 ? outside(x, y, 31.5, 50, 18, 14) : Math.abs(x - 31.5) - 18;
      if (mouth < 0) return tone("knBW", (y - 34) / 9 - Math.abs(x - 31.5) / 16, x, y, 0.5);
      const stone = stoneAt(x, y, 9, 6);
      return stone.inset < 0.14 || mouth < 1 ? "d" : tone("fms", 1 + stone.luck * 0.7 + stone.facing * 1.3);
    });
    stack.box("t", 181, 35, 70, 2).box("c", 181, 37, 70, 2).box("B", 181, 39, 70, 1);
    stack.line("c", [204, 73, 226, 70], 3).line("B", [206, 70, 226, 74], 3);
  });
  view.layer((trophy) =>
    trophy.put(
      "y.......yyy......... yy....bbbbbbbb...... .ybbbbbbbbbbbwkbffff .ybyyyyyyyyyybbb.... yy...wwwwwwwww...... y.......yy..........",
      206,
      20,
    ),
  );
  view.layer(
    (ware) => ware.put(".oo. .oo. oooc oBBc oooc .oc.", 187, 29).put(".g. .o. .w. .w. ttc", 240, 30),
    "bark",
  );
}

function shelves(view: Canvas): void {
  view.layer((unit) => {
    unit.box("B", 36, 24, 100, 32);
    for (const y of [37, 53]) {
      unit.box("t", 34, y, 104, 1).box("c", 34, y + 1, 104, 2);
      for (let x = 39; x < 131; x += 7) {
        const [light = "", dark = ""] =
          ["LM", "rW", "yb", "go", "at", "vs"][Math.floor(chance(x, y) * 6)] ?? "";
        const rows =
          chance(y, x) < 0.7
            ? "..t. ..1. ..1. .112 .w12 .112 .ee2 .112 .122"
            : ". . . .tt. 1112 w112 1112 1112 .22.";
        unit.put(rows.replaceAll("1", light).replaceAll("2", dark), x, y - 9);
      }
    }
  });
}

function hangings(view: Canvas): void {
  for (const x of [300, 384]) {
    view.layer((pane) => {
      pane
        .ball("c", x, 33, 11)
        .box("c", x - 11, 33, 22, 17)
        .ball("N", x, 33, 9);
      weave(pane, x - 9, 32, 18, 16, (u, v) => (v > 11 ? "b" : tone("Nvp", v / 4.5, u, v, 0.6)));
      pane
        .box("c", x, 23, 1, 26)
        .box("c", x - 9, 36, 18, 1)
        .box("t", x - 13, 49, 26, 2)
        .dot("w", x - 4, 28)
        .dot("w", x + 5, 31);
    }, "bark");
  }
  view.layer(
    (chart) =>
      chart
        .box("c", 326, 24, 28, 22)
        .box("a", 328, 26, 24, 18)
        .box("y", 329, 27, 22, 16)
        .ball("aG", 336, 33, 5, 3)
        .ball("aG", 345, 39, 4, 2.5)
        .put("r.r .r. r.r", 344, 29),
    "bark",
  );
  for (let x = 8; x < 424; x += 9)
    if (Math.abs(x - 214) > 32)
      view.put(
        "##### .###. .###. ..#..".replaceAll("#", "rgbM".charAt(x % 4)),
        x,
        16 + Math.sin(((x % 72) / 72) * Math.PI) * 3,
      );
}

export function tavern(): Canvas {
  const view = new Canvas(WIDTH, HEIGHT).paint((x, y) => (y < FLOOR_TOP ? wallAt(x, y) : floorAt(x, y)));
  weave(view, 178, FLOOR_TOP, 76, 20, (x, y) =>
    x % 19 === 0 || y % 10 === 9 ? "d" : y % 10 === 0 ? "m" : "s",
  );
  weave(view, 320, FLOOR_TOP, 100, 38, (x, y) =>
    y > 32 || x === 0 ? (y === 33 ? "a" : "B") : x % 10 === 0 ? "c" : "t",
  );
  rug(view, "WBo", 180, 100, 72, 36);
  rug(view, "MPa", 112, 166, 92, 68);
  rug(view, "bNg", 228, 166, 92, 68);
  rug(view, "vsg", 278, 113, 82, 51);
  view.box("d", 299, 153, 40, 8);
  write(view, "LANTERNS", "w", 303, 155);
  for (const [word, x, field] of [
    ["MINES", 147, "P"],
    ["QUEST", 264, "N"],
  ] as const) {
    view.box(field, x - 4, 216, 29, 9);
    write(view, word, "w", x, 218);
  }
  darken(view, (x, y) => y >= FLOOR_TOP && (y < FLOOR_TOP + 3 || x < 15));
  shelves(view);
  hearth(view);
  hangings(view);
  each([14, 62, 14, 49], (x, y) => barrel(view, x, y));
  each([256, 70, 263, 70, 270, 70, 259, 64, 266, 64, 263, 58], (x, y) =>
    view.layer((log) => log.ball("at", x + 2, y + 3, 3.2).dot("c", x + 2, y + 3), "bark"),
  );
  view.paint((x, y) => {
    const inset = Math.min(x, WIDTH - 1 - x, y + 2, HEIGHT - 1 - y);
    if (Math.abs(x - 215.5) < 14 && y > 270) return y > 277 && tone("tms", (y - 276) / 4, x, y, 0.5);
    return inset < 12 && "kkkkknBBcctB".charAt(inset);
  });
  weave(view, 200, 262, 32, 13, (x, y) => (x % 31 === 0 || y % 12 === 0 ? "W" : (x + y) % 2 ? "t" : "a"));
  return view;
}
