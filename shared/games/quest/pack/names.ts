import type { Entry } from "./read-goods.ts";
import { cut, type Remarks } from "./remarks.ts";
import { MOST_NAME_LENGTH } from "./values.ts";

/** Goods are picked by name in any letter case, so no two may share one. */
export class Names {
  /** Each name in use, with the last number that was put after it. */
  readonly #taken: Map<string, number>;

  constructor(taken: string[]) {
    this.#taken = new Map(taken.map((name) => [name.toLowerCase(), 1]));
  }

  claim({ line, good }: Entry, remarks: Remarks): string {
    const key = good.name.toLowerCase();
    let name = good.name;
    let number = this.#taken.get(key) ?? 1;
    while (this.#taken.has(name.toLowerCase())) {
      const ending = ` ${++number}`;
      name = cut(good.name, MOST_NAME_LENGTH - ending.length) + ending;
    }
    this.#taken.set(name.toLowerCase(), 1).set(key, number);
    if (name !== good.name)
      remarks.warn(line, `the name "${good.name}" is taken, so this one is "${name}".`, "name");
    return name;
  }
}
