import type * as Y from "yjs";
import { BadLine } from "../../../scenes/files/lines.ts";
import type { SceneDeclaration } from "../../../scenes/files/scene-file.ts";
import type { LineFile } from "../line-file.ts";
import { type Draft, mentionsOf, type Row } from "./draft.ts";
import { link, sceneLinesOf } from "./references.ts";
import { type TileStroke, tileStrokesOf } from "./tile-strokes.ts";

export type Kind = SceneDeclaration["kind"];

/** Other readers of the format expect these first, and then the marker. */
const HEADER: readonly Kind[] = ["width", "height", "plain", "shadeOpacity", "shadeColour", "shadePace"];
const MARKER = /^\s*\/\/\s*NO COMMENTS ABOVE/i;

/** Changes to a shared scene. Ids such as `tree-2` mean what they do in the draft. A bad value throws a `BadLine`. */
export class Edit {
  readonly draft: Draft;
  readonly #doc: Y.Doc;
  readonly #lines: LineFile<SceneDeclaration>;

  constructor(doc: Y.Doc, draft: Draft) {
    this.draft = draft;
    this.#doc = doc;
    this.#lines = sceneLinesOf(doc);
  }

  /** Adds a line after a row, at the start for `null`, or at the end. */
  add(said: SceneDeclaration, after?: string | null): string {
    const id = this.#lines.add(said, after);
    this.link(id, this.#aboutOf(said));
    return id;
  }

  /** For a line that names a thing which the draft does not have yet. */
  link(id: string, about: Row["about"]): void {
    link(this.#doc, id, about);
  }

  /** Adds a line about a thing, after those that it has. */
  attach(row: string, said: SceneDeclaration): string {
    const last = this.draft.attachedTo(row).findLast(({ id }) => this.#lines.get(id))?.id ?? row;
    return this.add(said, this.draft.lineOf(last) > this.draft.lineOf(row) ? last : row);
  }

  /** Only what differs is written, so a friend's change to another field of the line is kept. */
  change(id: string, said: SceneDeclaration): void {
    const old = this.draft.row(id)?.declaration as Record<string, unknown> | null | undefined;
    if (!old || !this.#lines.get(id)) return;
    const now: Record<string, unknown> = { ...said };
    const fields = Object.keys({ ...old, ...now }).filter((field) => old[field] !== now[field]);
    if (fields.length === 0) return;
    this.#lines.update(id, Object.fromEntries(fields.map((field) => [field, now[field]])));
    this.link(id, this.#aboutOf(said));
  }

  /** Replaces a line's whole text, whether it can be read or not. */
  retype(id: string, text: string): void {
    if (/[\r\n]/.test(text)) throw new BadLine("A line cannot have a line break in it.");
    this.#lines.retype(id, text);
    this.link(id, this.#aboutOf(this.#lines.get(id)?.declaration ?? null));
  }

  /** The lines that name a thing go with it. */
  remove(id: string): void {
    for (const row of [{ id }, ...this.draft.attachedTo(id)]) this.#lines.remove(row.id);
  }

  move(id: string, side: "before" | "after", other: string): void {
    const ids = this.#lines.ids.filter((each) => each !== id);
    this.#lines.move(id, side === "after" ? other : (ids[ids.indexOf(other) - 1] ?? null));
  }

  /** Changes the line that counts for a setting, which is the last, or adds one. */
  set(said: SceneDeclaration): void {
    const known = this.draft.rows.findLast((row) => row.declaration?.kind === said.kind);
    if (known) this.change(known.id, said);
    else this.addSetting(said);
  }

  /** Adds a line near the top. */
  addSetting(said: SceneDeclaration): string {
    const { rows } = this.draft;
    const header = rows.findLast(({ declaration }) => declaration && HEADER.includes(declaration.kind));
    const marker = HEADER.includes(said.kind) ? undefined : rows.find(({ text }) => MARKER.test(text));
    return this.add(said, (marker ?? header)?.id ?? null);
  }

  paintTiles(stroke: TileStroke): void {
    tileStrokesOf(this.#doc).push([stroke]);
  }

  removeAll(isUnwanted: (said: SceneDeclaration) => boolean): void {
    for (const { id, declaration } of this.draft.rows)
      if (declaration && isUnwanted(declaration)) this.remove(id);
  }

  #aboutOf(said: SceneDeclaration | null): Row["about"] {
    return Object.fromEntries(
      mentionsOf(said).map(({ target, id }) => [target, this.draft.find(target, id)]),
    );
  }
}
