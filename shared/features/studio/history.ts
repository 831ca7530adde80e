// One editor's undo and redo, which never take away what somebody else has built on.
import * as Y from "yjs";
import type { Codec, Footing } from "./codec.ts";

type Step = Y.UndoManager["undoStack"][number];
type Way = "undo" | "redo";

/** What taking a step back would take away or alter, and whether anybody else's work rests on that by now. */
interface Stake {
  made: Set<string>;
  altered: Set<string>;
  isBuiltOn: boolean;
}

export class History {
  readonly #own: Y.UndoManager;
  /** Takes back an undo, when work that crossed it on the way turns out to rest on what it took. */
  readonly #undone: Y.UndoManager;
  readonly #stakes = new WeakMap<Step, Stake>();
  /** Of the transaction under way. */
  readonly #footing: Footing = { made: new Set(), altered: new Set(), used: new Set() };

  /** `onChange` is called when there may be more or fewer steps. */
  constructor(doc: Y.Doc, codec: Codec, onChange: () => void = () => {}) {
    this.#own = new Y.UndoManager(doc, { captureTimeout: Number.MAX_SAFE_INTEGER });
    this.#undone = new Y.UndoManager(doc, { captureTimeout: 0, trackedOrigins: new Set([this.#own]) });
    codec.watch(doc, this.#footing);
    for (const event of ["stack-item-added", "stack-item-updated"] as const)
      this.#own.on(event, ({ stackItem }) => this.#noteOwn(stackItem));
    doc.on("afterTransaction", ({ local }) => {
      if (!local) this.#noteOthers();
      for (const names of Object.values(this.#footing)) names.clear();
      onChange();
    });
    doc.on("afterAllTransactions", () => this.#restoreCrossed());
  }

  get undoSteps(): number {
    return this.#own.undoStack.length;
  }

  get redoSteps(): number {
    return this.#own.redoStack.length;
  }

  /** What changes next is another step. */
  endStep(): void {
    this.#own.stopCapturing();
  }

  clear(): void {
    this.#own.clear();
    this.#undone.clear();
  }

  /** A step that somebody has built on stays in the document, and leaves the history. Then this gives `false`. */
  travel(way: Way): boolean {
    this.endStep();
    const steps = this.#own[`${way}Stack`];
    for (let step = steps.pop(); step; step = steps.pop()) {
      const stake = this.#stakeOf(step);
      if (stake.isBuiltOn) return false;
      if (!reverse(this.#own, way, step)) continue;
      this.#stakeOf(this.#undone.undoStack.at(-1) as Step).made = stake.made;
      break;
    }
    return true;
  }

  #stakeOf(step: Step): Stake {
    const stake = this.#stakes.get(step) ?? { made: new Set(), altered: new Set(), isBuiltOn: false };
    this.#stakes.set(step, stake);
    return stake;
  }

  #noteOwn(step: Step): void {
    const stake = this.#stakeOf(step);
    for (const kind of ["made", "altered"] as const)
      for (const name of this.#footing[kind]) stake[kind].add(name);
  }

  #noteOthers(): void {
    const used = [...this.#footing.used];
    for (const step of [...this.#own.undoStack, ...this.#own.redoStack, ...this.#undone.undoStack]) {
      const stake = this.#stakeOf(step);
      stake.isBuiltOn ||= used.some((name) => stake.made.has(name) || stake.altered.has(name));
    }
  }

  #restoreCrossed(): void {
    const steps = this.#undone.undoStack;
    const at = steps.findLastIndex((step) => this.#stakeOf(step).isBuiltOn);
    if (at >= 0) reverse(this.#undone, "undo", steps.splice(at, 1)[0] as Step);
  }
}

/** Says whether that changed anything. If it does not, Yjs would go on to the step before. */
function reverse(manager: Y.UndoManager, way: Way, step: Step): boolean {
  const steps = manager[`${way}Stack`];
  const others = steps.splice(0, steps.length, step);
  const isChanged = manager[way]() !== null;
  steps.unshift(...others);
  return isChanged;
}
