import type * as Y from "yjs";
import { particleLanguage, type ParticleSetting } from "../../../../shared/scenes/files/particle-file.ts";
import { type ParticlePlan, planOf } from "../../../../shared/scenes/particle-plan.ts";
import type { Point } from "../../../../shared/scenes/shapes.ts";
import { type Entry, type LineFile, linesOf } from "../../../../shared/features/studio/line-file.ts";

export type Setting<Kind> = ParticleSetting & { kind: Kind };

/** A particle system's document as it is at one moment, and the edits that take more than a line. */
export class System {
  readonly lines: LineFile<ParticleSetting>;
  readonly settings: ParticleSetting[];
  readonly plan: ParticlePlan;
  readonly #entries: Entry<ParticleSetting>[];

  constructor(doc: Y.Doc) {
    this.lines = linesOf(doc, particleLanguage);
    this.#entries = this.lines.entries;
    this.settings = this.#entries.flatMap(({ declaration }) => declaration ?? []);
    this.plan = planOf(this.settings);
  }

  all<Kind extends ParticleSetting["kind"]>(kind: Kind): (Setting<Kind> & { id: string })[] {
    return this.#entries.flatMap(({ id, declaration }) =>
      declaration?.kind === kind ? { ...(declaration as Setting<Kind>), id } : [],
    );
  }

  /** Beside the others of its kind. */
  add(setting: ParticleSetting): void {
    this.lines.add(setting, this.all(setting.kind).at(-1)?.id);
  }

  drop(kind: ParticleSetting["kind"]): void {
    for (const { id } of this.all(kind)) this.lines.remove(id);
  }

  /** A target that is carried along keeps the direction as it is. */
  moveSource(to: Point, carriesTarget: boolean): void {
    const { source, target } = this.plan;
    this.lines.put({ kind: "source", ...to });
    if (carriesTarget && this.all("target").length > 0)
      this.lines.put({ kind: "target", x: target.x + to.x - source.x, y: target.y + to.y - source.y });
  }

  /** The end colour stands in for a start that the file lacks, and the other way round, so both are written. */
  setColours(changes: Partial<Record<"colourFrom" | "colourTo", { r: number; g: number; b: number }>>): void {
    for (const kind of ["colourFrom", "colourTo"] as const) {
      const [r, g, b] = this.plan[kind];
      const colour = changes[kind] ?? (this.plan.randomColour ? { r, g, b } : null);
      if (colour) this.lines.put({ kind, ...colour });
    }
  }
}
