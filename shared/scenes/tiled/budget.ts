import { MOST_LINES } from "../files/lines.ts";
import { refusalAt } from "../siblings.ts";

const LIMITS = {
  read: { most: 134_217_728, what: "pixels in the pictures that it uses" },
  drawn: { most: 134_217_728, what: "pixels to be drawn for its tiles and objects" },
  pieces: { most: 8_388_608, what: "pieces when its tiles are cut into cells" },
  boxes: { most: 5 * MOST_LINES, what: "boxes in its solid shapes" },
};

/** A small file can ask for a great deal of work. This refuses it before the work is done. */
export class Budget {
  readonly #spent = { read: 0, drawn: 0, pieces: 0, boxes: 0 };

  spend(kind: keyof typeof LIMITS, amount: number, line: number): void {
    const { most, what } = LIMITS[kind];
    if ((this.#spent[kind] += amount) > most)
      throw refusalAt(line, `A map can have at most ${most} ${what}.`);
  }
}
