import { copyJson } from "../../../shared/core/json.ts";
import type { Input } from "../../../shared/core/realtime/contract.ts";

/** A correction fades to about a third in this time. */
const EASING_MS = 80;

export interface Predictor<View, Figure> {
  figure(view: View): Figure | null | undefined;
  move(figure: Figure, input: Input, view: View): void;
}

/** The player's own figure, run ahead of the server by the inputs that it has yet to answer. */
export class OwnFigure<View, Figure extends object> {
  /** As it is after the last input. */
  figure: Figure | null = null;
  readonly #predictor: Predictor<View, Figure>;
  readonly #smooth: readonly string[];
  #view!: View;
  /** For each number that glides: where it is on its way to the figure's, and what is left of its corrections. */
  readonly #shown = new Map<string, { at: number; off: number }>();

  constructor(predictor: Predictor<View, Figure>, smooth: readonly string[]) {
    this.#predictor = predictor;
    this.#smooth = smooth;
  }

  move(input: Input): void {
    if (this.figure) this.#predictor.move(this.figure, input, this.#view);
  }

  /** Begins again from the server's word. What that changes is not drawn at once, but eased in. */
  correct(view: View, inputs: Input[]): void {
    const before = this.#numbers();
    this.#view = view;
    this.figure = copyJson(this.#predictor.figure(view)) ?? null;
    for (const input of inputs) this.move(input);
    const after = this.#numbers();
    for (const [key, shown] of this.#shown) {
      const change = (after.get(key) ?? NaN) - (before.get(key) ?? NaN);
      if (Number.isNaN(change)) this.#shown.delete(key);
      shown.at += change;
      shown.off -= change;
    }
  }

  /** Goes this share of the way that is left to the figure, in this much time. */
  glide(share: number, ms: number): void {
    for (const [key, goal] of this.#numbers()) {
      const { at, off } = this.#shown.get(key) ?? { at: goal, off: 0 };
      this.#shown.set(key, { at: at + (goal - at) * share, off: off * Math.exp(-ms / EASING_MS) });
    }
  }

  /** Puts it in a picture, in place of the one from the past. */
  drawIn(picture: View): void {
    const figure = this.figure && this.#predictor.figure(picture);
    const numbers = Array.from(this.#shown, ([key, { at, off }]) => [key, at + off]);
    if (figure) Object.assign(figure, copyJson(this.figure), Object.fromEntries(numbers));
  }

  #numbers(): Map<string, number> {
    const fields = Object.entries(this.figure ?? {}) as [string, number][];
    return new Map(fields.filter(([key, value]) => this.#smooth.includes(key) && typeof value === "number"));
  }
}
