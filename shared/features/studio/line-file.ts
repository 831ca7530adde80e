// A text file that several people edit at once. Each line is a map under a lasting id: its text as it was written,
// its place, and each field that has been changed since. So edits to two fields of one line both survive.
import * as Y from "yjs";
import { refusal } from "../../core/refusal.ts";
import { type Line, MOST_LINES, type Source } from "../../scenes/files/lines.ts";
import { decodeSource } from "../../scenes/files/decode-source.ts";
import type { Footing } from "./codec.ts";
import { bytesFromLines, linesFromBytes, splitLines, type WrittenLine } from "./line-bytes.ts";
import { matchLines } from "./line-diff.ts";

/** Starts the key of a changed field. */
const FIELD = ".";
const SPACING = 1024;
const LEAST_GAP = 1e-6;
/** Far beyond this, numbers are too coarse to have places between them. */
const FURTHEST = 2 ** 40;

export interface Grammar<Declaration> {
  read(text: string): Source<Declaration>;
  line(declaration: Declaration, old?: Line<Declaration>): Line<Declaration>;
}

export interface Entry<Declaration> {
  id: string;
  text: string;
  declaration: Declaration | null;
  error?: string | undefined;
  warning?: string | undefined;
}

export interface LinesChange {
  ids: ReadonlySet<string>;
  /** Whether a line came, went or moved. */
  isReordered: boolean;
}

/** Any editor can put anything in a document, so nothing in it is taken on trust. Everyone skips the same. */
type Stored = Y.Map<unknown>;
type Changes<Declaration> = Declaration extends unknown
  ? { [Key in keyof Declaration]?: Declaration[Key] | undefined }
  : never;

const opened = new WeakMap<Stored, unknown>();

export function linesOf<Declaration extends object>(
  doc: Y.Doc,
  grammar: Grammar<Declaration>,
  key = "lines",
): LineFile<Declaration> {
  const stored = doc.getMap(key);
  if (!opened.has(stored)) opened.set(stored, new LineFile(doc, stored, grammar));
  return opened.get(stored) as LineFile<Declaration>;
}

export class LineFile<Declaration extends object> {
  readonly #doc: Y.Doc;
  readonly #stored: Stored;
  readonly #grammar: Grammar<Declaration>;
  readonly #entries = new Map<string, Entry<Declaration>>();
  readonly #listeners = new Set<(change: LinesChange) => void>();
  #order: string[] | null = null;

  constructor(doc: Y.Doc, stored: Stored, grammar: Grammar<Declaration>) {
    this.#doc = doc;
    this.#stored = stored;
    this.#grammar = grammar;
    stored.observeDeep((events) => this.#changed(events));
  }

  get ids(): readonly string[] {
    return this.#sorted();
  }

  get entries(): Entry<Declaration>[] {
    return this.ids.flatMap((id) => this.get(id) ?? []);
  }

  get text(): string {
    return this.#written()
      .map(({ text, end }) => text + end)
      .join("");
  }

  /** The same object until the line changes. */
  get(id: string): Entry<Declaration> | undefined {
    const line = this.#line(id);
    if (!line) return undefined;
    const entry = this.#entries.get(id) ?? this.#read(id, line);
    this.#entries.set(id, entry);
    return entry;
  }

  /** Last, or after a line, or with `null` first. Throws a `BadLine` for what could not be read back. */
  add(declaration: Declaration, after?: string | null): string {
    const { text } = this.#grammar.line(declaration);
    return this.#doc.transact(() => {
      const index = this.#indexAfter(after);
      const id = this.#insert({ text, end: this.#usualEnd() }, this.#placeAt(index));
      this.#sorted().splice(index, 0, id);
      return id;
    });
  }

  /** `undefined` takes a field away. A line that a friend has just removed stays so. Throws a `BadLine`. */
  update(id: string, changes: Changes<Declaration>): void {
    const [line, old] = [this.#line(id), this.get(id)?.declaration];
    if (!line || !old) return;
    this.#grammar.line({ ...old, ...changes });
    this.#doc.transact(() => {
      for (const [field, value] of Object.entries(changes)) {
        if (JSON.stringify(value) !== JSON.stringify(old[field as keyof Declaration]))
          line.set(FIELD + field, value ?? null);
      }
      this.#entries.delete(id);
    });
  }

  /** For a setting, of which a file's last line counts. */
  put(declaration: Declaration & { kind: string }): void {
    const last = this.entries.findLast(
      (entry) => (entry.declaration as { kind?: string } | null)?.kind === declaration.kind,
    );
    if (last) this.update(last.id, declaration as unknown as Changes<Declaration>);
    else this.add(declaration);
  }

  /** Replaces a line's whole text, which may then be malformed. */
  retype(id: string, text: string): void {
    const line = this.#line(id);
    if (!line || this.get(id)?.text === text) return;
    this.#doc.transact(() => {
      for (const key of Array.from(line.keys()))
        if (key.startsWith(FIELD) || key === "bytes") line.delete(key);
      line.set("text", text.replace(/[\r\n]+/g, " "));
      this.#entries.delete(id);
    });
  }

  remove(id: string): void {
    this.#order = null;
    this.#stored.delete(id);
  }

  move(id: string, after: string | null): void {
    if (id === after) return;
    this.#doc.transact(() => {
      this.#line(id)?.set("at", this.#placeAt(this.#indexAfter(after)));
      this.#order = null;
    });
  }

  setText(text: string): void {
    this.#become(splitLines(text), false);
  }

  load(bytes: Uint8Array = new Uint8Array()): void {
    this.#become(linesFromBytes(bytes), true);
  }

  bytes(before?: Uint8Array): Uint8Array {
    return before && decodeSource(before) === this.text ? before : bytesFromLines(this.#written(), before);
  }

  observe(listener: (change: LinesChange) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** A line's name in the footing is its id. */
  watch({ made, altered, used }: Footing): void {
    this.#stored.observeDeep((events) => {
      for (const { path, keys } of events) {
        if (path.length === 0) {
          for (const [id, { action }] of keys) if (action !== "delete") made.add(id);
          continue;
        }
        used.add(String(path[0]));
        if (keys.has("text")) altered.add(String(path[0]));
      }
    });
  }

  #line(id: string): Stored | undefined {
    const line = this.#stored.get(id);
    return line instanceof Y.Map ? (line as Stored) : undefined;
  }

  #changed(events: Y.YEvent<Y.AbstractType<unknown>>[]): void {
    const ids = new Set<string>();
    let isReordered = false;
    for (const event of events) {
      const { path } = event;
      const keysChanged = event instanceof Y.YMapEvent ? event.keysChanged : new Set();
      for (const id of path.length === 0 ? keysChanged : path) ids.add(String(id));
      isReordered ||= path.length === 0 || keysChanged.has("at");
    }
    for (const id of ids) this.#entries.delete(id);
    if (isReordered) this.#order = null;
    for (const listener of this.#listeners) listener({ ids, isReordered });
  }

  #read(id: string, line: Stored): Entry<Declaration> {
    const text = textIn(line);
    const { lines, errors, warnings } = this.#grammar.read(text);
    const declaration = lines[0]?.declaration ?? null;
    const entry = { id, text, declaration, error: errors[0]?.message, warning: warnings[0]?.message };
    const fields = [...line].filter(([key]) => key.startsWith(FIELD));
    if (!declaration || fields.length === 0) return entry;
    const changes = Object.fromEntries(fields.map(([key, value]) => [key.slice(1), value ?? undefined]));
    try {
      const changed = this.#grammar.line({ ...declaration, ...changes }, lines[0]).text;
      // Read back, so that an editor sees just what the game will.
      return changed === text
        ? entry
        : { id, text: changed, declaration: this.#grammar.read(changed).lines[0]?.declaration ?? null };
    } catch {
      // Two edits that were each right can make a line that is not, and a field can hold anything.
      // Then it stays as it was written.
      return entry;
    }
  }

  #written(): WrittenLine[] {
    const usual = this.#usualEnd();
    return this.entries.map(({ id, text }, i, all) => {
      const line = this.#line(id) as Stored;
      const bytes = line.get("bytes");
      return {
        text,
        end: endIn(line) || (i < all.length - 1 ? usual : ""),
        bytes: text === line.get("text") && bytes instanceof Uint8Array ? bytes : undefined,
      };
    });
  }

  #usualEnd(): string {
    return endIn(this.#line(this.ids[0] ?? "")) || "\n";
  }

  #at(id: string): number {
    const at = this.#line(id)?.get("at");
    return typeof at === "number" && Math.abs(at) < FURTHEST ? at : 0;
  }

  #sorted(): string[] {
    return (this.#order ??= [...this.#stored.keys()]
      .filter((id) => this.#line(id))
      .map((id) => ({ id, at: this.#at(id) }))
      .sort((a, b) => a.at - b.at || (a.id < b.id ? -1 : 1))
      .map(({ id }) => id));
  }

  #indexAfter(after: string | null | undefined): number {
    if (after === null) return 0;
    return (after === undefined ? 0 : this.ids.lastIndexOf(after) + 1) || this.ids.length;
  }

  /** A place between two lines. Where they have come too close, those that follow make way. */
  #placeAt(index: number): number {
    const { ids } = this;
    const [before, after] = [ids[index - 1], ids[index]];
    if (before === undefined) return after === undefined ? 0 : this.#at(after) - SPACING;
    const low = this.#at(before);
    if (after === undefined) return low + SPACING;
    const gap = this.#at(after) - low;
    if (gap > LEAST_GAP) return low + Math.min(1, gap / 2);
    for (let i = index, least = low + 2; i < ids.length && this.#at(ids[i] as string) < least; i++, least++)
      this.#line(ids[i] as string)?.set("at", least);
    return low + 1;
  }

  #insert({ text, end, bytes }: WrittenLine, at: number): string {
    const { clientID, store } = this.#doc;
    const id = `${clientID.toString(36)}-${Y.getState(store, clientID).toString(36)}`;
    this.#stored.set(id, new Y.Map(Object.entries({ text, end, at, ...(bytes && { bytes }) })));
    return id;
  }

  /** Lines that stay keep their ids, and with them what friends are doing to them. */
  #become(lines: WrittenLine[], isFromFile: boolean): void {
    if (lines.length > MOST_LINES) throw refusal("too-large", `A file can have at most ${MOST_LINES} lines.`);
    const old = this.entries;
    const usual = this.#usualEnd();
    const matches = matchLines(
      old.map(({ text }) => text),
      lines.map(({ text }) => text),
    );
    const kept = new Set(matches);
    this.#doc.transact(() => {
      old.forEach(({ id }, i) => kept.has(i) || this.#stored.delete(id));
      const order = (this.#order = old.filter((_, i) => kept.has(i)).map(({ id }) => id));
      lines.forEach((line, i) => {
        const stays = this.#line(old[matches[i] as number]?.id ?? "");
        const end = isFromFile ? line.end : line.end && usual;
        if (!stays) order.splice(i, 0, this.#insert({ ...line, end }, this.#placeAt(i)));
        else if (isFromFile ? stays.get("end") !== end : !stays.get("end") !== !end) stays.set("end", end);
      });
    });
  }
}

function textIn(line: Stored): string {
  const text = line.get("text");
  return typeof text === "string" ? text.replace(/[\r\n]+/g, " ") : "";
}

function endIn(line: Stored | undefined): string {
  const end = line?.get("end");
  return end === "\n" || end === "\r\n" || end === "\r" ? end : "";
}
