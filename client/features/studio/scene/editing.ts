// One person's time with one scene: the shared draft, and what is theirs alone, such as the selection and the tool.
import { batch, computed, signal } from "@preact/signals";
import { Assets } from "../../../../shared/scenes/assets.ts";
import { BadLine } from "../../../../shared/scenes/files/lines.ts";
import type { SceneDeclaration } from "../../../../shared/scenes/files/scene-file.ts";
import type { Point } from "../../../../shared/scenes/shapes.ts";
import { Refusal } from "../../../../shared/core/refusal.ts";
import { backgroundOf } from "../../../../shared/features/studio/scene/codec.ts";
import type { Draft, Row } from "../../../../shared/features/studio/scene/draft.ts";
import { Edit } from "../../../../shared/features/studio/scene/edit.ts";
import { Picker } from "../../../../shared/features/studio/scene/picking.ts";
import { draftOf, linksOf, sceneLinesOf } from "../../../../shared/features/studio/scene/references.ts";
import { tileStrokesOf } from "../../../../shared/features/studio/scene/tile-strokes.ts";
import { notify } from "../../../ui/notice.tsx";
import type { Session } from "../session.ts";
import { Painter } from "../sprite/painter.ts";
import { Tiler } from "./tiler.ts";

export type Tool =
  | { kind: "select" | "pan" | "paint" | "tiles" | "start" }
  /** Puts down things like this one. */
  | { kind: "place"; said: SceneDeclaration }
  /** Each click is handed on, as for a role's route. */
  | { kind: "point"; hint: string; take: (at: Point) => void };

/** What the stage shows or leaves out. The numbers are the object layers. */
export type Sight = 0 | 1 | 2 | "bounds" | "markers" | "lighting" | "grid" | "sound";

export const SELECT: Tool = { kind: "select" };

export function isPainting({ kind }: Tool): boolean {
  return kind === "paint" || kind === "tiles";
}

export class Editing {
  readonly session: Session;
  readonly draft;
  readonly assets = signal(new Assets());
  /** Rows' ids. Some may have been deleted, and come back with an undo. */
  readonly selection = signal<ReadonlySet<string>>(new Set());
  readonly tool = signal(SELECT);
  readonly hidden = signal<ReadonlySet<Sight>>(new Set(["grid", "sound"]));
  /** Where new sprites go. */
  readonly layer = signal(1);
  readonly gridStep = signal(16);
  readonly snaps = signal(false);
  /** Counts the changes to the background. */
  readonly paintings = signal(0);
  readonly painter = new Painter((change) => this.session.edit(change));
  readonly tiler = new Tiler(this);
  readonly selected = computed((): Row[] =>
    [...this.selection.value].flatMap((id) => this.draft.value.row(id) ?? []),
  );
  readonly picker = computed(() => {
    const hidden = this.hidden.value;
    return new Picker(
      this.draft.value,
      this.assets.value,
      (said) => !hidden.has("shape" in said ? "bounds" : "layer" in said ? (said.layer as Sight) : "markers"),
    );
  });

  constructor(session: Session) {
    this.session = session;
    this.draft = signal<Draft>(draftOf(session.doc));
  }

  get snapStep(): number {
    return this.snaps.value ? this.gridStep.value : 1;
  }

  /** Follows the shared document. Returns the function that stops it. */
  start(): () => void {
    const { doc } = this.session;
    let isStale = false;
    const stale = (): void => void (isStale = true);
    const painted = (): number => this.paintings.value++;
    // Once for a transaction, and after all its observers, so that lines and links are read together.
    const read = (): void => {
      if (isStale) this.draft.value = draftOf(doc, this.draft.peek());
      isStale = false;
    };
    const stop = sceneLinesOf(doc).observe(stale);
    linksOf(doc).observe(stale);
    tileStrokesOf(doc).observe(stale);
    backgroundOf(doc).observe(painted);
    doc.on("afterTransaction", read);
    stale();
    read();
    return () => {
      stop();
      linksOf(doc).unobserve(stale);
      tileStrokesOf(doc).unobserve(stale);
      backgroundOf(doc).unobserve(painted);
      doc.off("afterTransaction", read);
    };
  }

  /** One transaction. What `change` returns is selected. A value that cannot be written is explained. */
  edit(change: (edit: Edit) => string[] | void): void {
    try {
      batch(() =>
        this.session.edit(() => {
          const made = change(new Edit(this.session.doc, this.draft.peek()));
          if (made) this.select(made);
        }),
      );
    } catch (error) {
      if (!(error instanceof BadLine || error instanceof Refusal)) throw error;
      notify(error.message);
    }
  }

  change(lines: Iterable<[id: string, said: SceneDeclaration]>): void {
    this.edit((edit) => {
      for (const [id, said] of lines) edit.change(id, said);
    });
  }

  select(ids: Iterable<string>): void {
    this.selection.value = new Set(ids);
  }

  toggle(id: string): void {
    const ids = new Set(this.selection.peek());
    if (!ids.delete(id)) ids.add(id);
    this.selection.value = ids;
  }

  show(sight: Sight, isShown: boolean): void {
    if (this.hidden.peek().has(sight) !== isShown) return;
    const hidden = new Set(this.hidden.peek());
    hidden[isShown ? "delete" : "add"](sight);
    this.hidden.value = hidden;
  }
}
