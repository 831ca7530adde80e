import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** What a test has made, to be undone in reverse order when it ends. */
export class Scratch {
  #undo = [];

  defer(undo) {
    this.#undo.push(undo);
  }

  folder() {
    const folder = mkdtempSync(join(tmpdir(), "parea-test-"));
    this.defer(() => rmSync(folder, { recursive: true, force: true }));
    return folder;
  }

  async clear() {
    for (const undo of this.#undo.splice(0).reverse()) await undo();
  }
}
