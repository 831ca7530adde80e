// A scene's file while it is being edited: lines with lasting ids, and what they mean together.
import type { Source } from "../../../scenes/files/lines.ts";
import { type SceneDeclaration, sceneLanguage } from "../../../scenes/files/scene-file.ts";
import { keyOf } from "../../../scenes/names.ts";
import { sceneOf } from "../../../scenes/read-scene.ts";
import type { Scene } from "../../../scenes/scene.ts";

/** The kinds of thing that one line can name another by. */
export type Target = "sprite" | "light" | "tileLayer";

export interface Row {
  id: string;
  text: string;
  declaration: SceneDeclaration | null;
  /** The rows that it names. A thing's id changes with its place in the file, and a row's does not. */
  about: Partial<Record<Target, string>>;
}

/** Which row an id meant when a line was written, if that is known. */
export type Meant = (row: string, target: Target, id: string) => string | undefined;

/** The things that a line names: the kind of each, the field that names it, and the id. */
export function mentionsOf(said: SceneDeclaration | null): { target: Target; field: string; id: string }[] {
  if (!said) return [];
  if (said.kind === "tileRow" || said.kind === "tileParallax")
    return [{ target: "tileLayer", field: "id", id: said.id }];
  return [
    ...("sprite" in said ? [{ target: "sprite" as const, field: "sprite", id: said.sprite }] : []),
    ...("light" in said ? [{ target: "light" as const, field: "light", id: said.light }] : []),
  ];
}

export class Draft {
  readonly rows: readonly Row[];
  readonly scene: Scene;
  readonly #readings: Map<string, Source<SceneDeclaration>>;
  readonly #places = new Map<string, number>();
  readonly #ids = new Map<string, string>();
  readonly #byId = new Map<string, string>();
  readonly #attached = new Map<string, Row[]>();

  /** Lines that the `earlier` draft has read are not read again. */
  constructor(lines: readonly { id: string; text: string }[], meant?: Meant, earlier?: Draft) {
    const source: Source<SceneDeclaration> = { lines: [], errors: [], warnings: [] };
    this.#readings = new Map();
    this.rows = lines.map(({ id, text }, place) => {
      const reading = (earlier && earlier.#readings.get(text)) ?? sceneLanguage.read(text);
      const declaration = reading.lines[0]?.declaration ?? null;
      this.#readings.set(text, reading);
      this.#places.set(id, place);
      source.lines.push({ text, end: "", declaration });
      for (const kind of ["errors", "warnings"] as const)
        for (const { message } of reading[kind]) source[kind].push({ line: place + 1, message });
      return { id, text, declaration, about: {} };
    });
    this.scene = sceneOf(source);
    const { sprites, lights, tileLayers, particles } = this.scene;
    for (const [kind, things] of Object.entries({
      sprite: sprites,
      light: lights,
      tileLayer: tileLayers,
      particles,
    })) {
      for (const { id, line } of things) {
        const row = this.rowAt(line).id;
        this.#ids.set(row, id);
        this.#byId.set(`${kind}/${keyOf(id)}`, row);
      }
    }
    for (const row of this.rows) {
      for (const { target, id } of mentionsOf(row.declaration)) {
        const named = meant?.(row.id, target, id) ?? this.find(target, id);
        if (named === undefined) continue;
        row.about[target] = named;
        const attached = this.#attached.get(named) ?? [];
        this.#attached.set(named, attached);
        attached.push(row);
      }
    }
  }

  row(id: string): Row | undefined {
    return this.rows[this.#places.get(id) ?? -1];
  }

  /** Lines count from 1. */
  rowAt(line: number): Row {
    return this.rows[line - 1] as Row;
  }

  lineOf(row: string): number {
    return (this.#places.get(row) ?? -1) + 1;
  }

  /** The id, such as `tree-2`, of the thing that a row declares. */
  idOf(row: string): string | undefined {
    return this.#ids.get(row);
  }

  /** The row that declares the thing with this id. */
  find(target: Target, id: string): string | undefined {
    return this.#byId.get(`${target}/${keyOf(id)}`);
  }

  /** The rows that name this one's thing. */
  attachedTo(row: string): readonly Row[] {
    return this.#attached.get(row) ?? [];
  }
}
