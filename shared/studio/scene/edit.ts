import { BadLine } from "../../scenes/files/lines.ts";
import { type SceneDeclaration, sceneLanguage } from "../../scenes/files/scene-file.ts";
import { type Draft, mentionsOf, type Row } from "./draft.ts";
import { reworded, settled } from "./references.ts";

export type Kind = SceneDeclaration["kind"];

/** Other readers of the format expect these first, and then the marker. */
const HEADER: readonly Kind[] = ["width", "height", "plain", "shadeOpacity", "shadeColour", "shadePace"];
const MARKER = /^\s*\/\/\s*NO COMMENTS ABOVE/i;

/** One change to a draft, in as many steps as it takes. Nothing is written until it is finished, so it can fail whole. */
export class Edit {
  readonly draft: Draft;
  /** The rows that have changed their place. */
  readonly moved = new Set<string>();
  readonly #newId: () => string;
  readonly #rows: Map<string, Row>;
  readonly #order: string[];

  constructor(draft: Draft, newId: () => string) {
    this.draft = draft;
    this.#newId = newId;
    this.#rows = new Map(draft.rows.map((row) => [row.id, row]));
    this.#order = draft.rows.map((row) => row.id);
  }

  /** Adds a line after a row, or at the end. What it names is in `about`, or else is found by its id. */
  add(said: SceneDeclaration, after?: string | null, about = this.#aboutOf(said), text?: string): string {
    const id = this.#newId();
    this.#rows.set(id, { id, text: text ?? sceneLanguage.write(said), declaration: said, about });
    this.#put(id, after);
    return id;
  }

  /** Adds a line about a thing, after those that it has. */
  attach(row: string, said: SceneDeclaration): string {
    const below = this.draft.attachedTo(row).at(-1)?.id ?? row;
    return this.add(said, this.draft.lineOf(below) > this.draft.lineOf(row) ? below : row);
  }

  change(id: string, said: SceneDeclaration): void {
    const row = this.#rows.get(id);
    if (row) this.#rows.set(id, { ...reworded(row, said), about: this.#aboutOf(said) });
  }

  /** Replaces a line's whole text, whether it can be read or not. */
  retype(id: string, text: string): void {
    if (/[\r\n]/.test(text)) throw new BadLine("A line cannot have a line break in it.");
    const declaration = sceneLanguage.read(text).lines[0]?.declaration ?? null;
    if (this.#rows.has(id)) this.#rows.set(id, { id, text, declaration, about: this.#aboutOf(declaration) });
  }

  /** The lines that name a thing go with it. */
  remove(id: string): void {
    this.#rows.delete(id);
    for (const row of this.draft.attachedTo(id)) this.#rows.delete(row.id);
  }

  move(id: string, side: "before" | "after", other: string): void {
    this.#order.splice(this.#order.indexOf(id), 1);
    this.#order.splice(this.#order.indexOf(other) + (side === "after" ? 1 : 0), 0, id);
    this.moved.add(id);
  }

  /** Changes the line that counts for a setting, which is the last, or adds one near the top. */
  set(said: SceneDeclaration): void {
    const rows = this.#current();
    const known = rows.findLast((row) => row.declaration?.kind === said.kind);
    if (known) this.change(known.id, said);
    else this.addSetting(said);
  }

  addSetting(said: SceneDeclaration): string {
    const rows = this.#current();
    const header = rows.findLast(({ declaration }) => declaration && HEADER.includes(declaration.kind));
    const marker = HEADER.includes(said.kind) ? undefined : rows.find(({ text }) => MARKER.test(text));
    return this.add(said, (marker ?? header)?.id ?? null);
  }

  removeAll(isUnwanted: (said: SceneDeclaration) => boolean): void {
    for (const { id, declaration } of this.#current())
      if (declaration && isUnwanted(declaration)) this.remove(id);
  }

  /** The file's rows, each naming the things that it named before. */
  finish(): Row[] {
    return settled(this.#current(), this.draft);
  }

  #current(): Row[] {
    return this.#order.flatMap((id) => this.#rows.get(id) ?? []);
  }

  #put(id: string, after: string | null | undefined): void {
    if (after === undefined) this.#order.push(id);
    else this.#order.splice(after === null ? 0 : this.#order.indexOf(after) + 1, 0, id);
  }

  #aboutOf(said: SceneDeclaration | null): Row["about"] {
    return Object.fromEntries(
      mentionsOf(said).map(({ target, id }) => [target, this.draft.find(target, id)]),
    );
  }
}
