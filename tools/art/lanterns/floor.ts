// What is painted on the ground of every arena.
import type { Shape } from "../../../shared/scenes/shapes.ts";
import { earth, ragged } from "../commons/ground.ts";
import { darken, scatter, stoneAt, tone } from "../commons/texture.ts";
import { type Canvas, chance } from "../quest/brush.ts";
import { folded, offShapes, ofQuarter, SIDE } from "./symmetry.ts";

type Fits = (x: number, y: number) => boolean;

/** Pixels outside the round of paving that a hearth stands on. */
export function offHearth(x: number, y: number): number {
  const [across, out] = folded(x, y);
  return Math.hypot(across - 76, out - 180) - 21;
}

/** A ring of them, round bare earth that the hearth's own stones stand out on. */
export function cobbles(shades: string, x: number, y: number): string {
  if (offHearth(x, y) + ragged(x, y) < -7) return earth("tcB", x, y, 2);
  const { inset, facing, luck } = stoneAt(x, y, 6, 5);
  return inset < 0.16 ? shades.slice(-1) : tone(shades.slice(0, -1), 1 + luck * 0.6 + facing * 1.4);
}

export function tufts(view: Canvas, fits: Fits): void {
  scatter(
    view,
    ["P.P .P.", "G.G.G .GMG.", "M...M .M.M. .M.M.", "L. .G", "..L L.G GPG", "G.G .G."],
    1900,
    fits,
  );
  scatter(view, ["L..L..L .G.G.G. LGGMGGL ..MPM..", ".LL. LGGL .LP.", "fm. msP"], 260, fits);
}

/** Patches of flowers in each quarter's colour. None is yellow or white, which would pass for a firefly. */
export function flowers(view: Canvas, petals: readonly [string, string, string, string], fits: Fits): void {
  for (let i = 0; i < 640; i++) {
    const bed = i % 64;
    const x = Math.round(chance(bed, 1, 8) * SIDE + (chance(i, 1) - 0.5) * 30);
    const y = Math.round(chance(bed, 2, 8) * SIDE + (chance(i, 2) - 0.5) * 20);
    const flower = i % 3 ? ".#. #W# .#. .M." : "## ## M.";
    if (fits(x, y)) view.put(flower.replaceAll("#", ofQuarter(petals, { x, y })), x, y);
  }
}

/** The shade that things which are painted into the map throw down and to the right. */
export function shadeBeside(view: Canvas, shapes: readonly Shape[]): void {
  darken(view, (x, y) => offShapes(x - 2, y - 3, shapes) + ragged(x, y) < 1);
}
