// Scenes, roles and particle systems are all lines of `keyword:values`. A table of each line's forms reads and writes them.
import { groupBy } from "../../core/group-by.ts";
import { excerpt } from "../../core/text.ts";
import { BadValue, type Field } from "./fields.ts";
import { BadLine, type Line, readSource, type Source, withCode } from "./lines.ts";

/** A keyword that ends in this is two: one with R, for a rectangle, and one with E, for an ellipse. */
const SHAPED = "?";
const SHAPE_LETTERS = { rectangle: "R", ellipse: "E" };

interface Form {
  kind: string;
  /** As the table has it: `SP:name/x/y/layer`. */
  written: string;
  keyword: string;
  shape: string | undefined;
  /** Each field, and the separator that ends it. The last has none. */
  parts: { name: string; field: Field; until: string }[];
}

export class Language<Declaration extends { kind: string }> {
  readonly #forms: Form[];
  readonly #byKeyword: Map<string, Form[]>;

  /** A kind's forms go from the shortest to the longest. */
  constructor(table: Record<Declaration["kind"], readonly string[]>, fields: Record<string, Field>) {
    this.#forms = Object.entries<readonly string[]>(table).flatMap(([kind, forms]) =>
      forms.flatMap((form) => formsOf(kind, form, fields)),
    );
    this.#byKeyword = groupBy(this.#forms, (form) => form.keyword.toLowerCase());
  }

  read(text: string): Source<Declaration> {
    return readSource(text, (code, warn) => this.#readCode(code, warn));
  }

  /** Throws a `BadLine` for a declaration that could not be read back, such as a name with a slash. */
  write(declaration: Declaration): string {
    const values = declaration as Record<string, unknown>;
    const form = this.#forms.findLast(
      ({ kind, shape, parts }) =>
        kind === declaration.kind &&
        (shape === undefined || shape === values.shape) &&
        parts.every(({ name }) => values[name] !== undefined),
    );
    if (!form) throw new BadLine(`A line of the kind "${declaration.kind}" lacks a value.`);
    const texts = form.parts.map(({ name, field }) => field.write(values[name]));
    const code = `${form.keyword}:${form.parts.map(({ until }, i) => texts[i] + until).join("")}`;
    readValues(form, texts, () => {});
    if (code.includes("//")) throw new BadLine(`"//" would start a comment in ${excerpt(code)}.`);
    return code;
  }

  /** A new line, or an old one with its comment kept. */
  line(declaration: Declaration, old?: Line<Declaration>): Line<Declaration> {
    const code = this.write(declaration);
    if (old?.declaration && this.write(old.declaration) === code) return old;
    return { text: withCode(old?.text ?? "", code), end: old?.end ?? "\n", declaration };
  }

  /** The fields of a kind's longest form, for an editor. */
  fieldsOf(kind: Declaration["kind"]): { name: string; field: Field }[] {
    return this.#forms.findLast((form) => form.kind === kind)?.parts ?? [];
  }

  #readCode(code: string, warn: (message: string) => void): Declaration | null {
    const colon = code.indexOf(":");
    const keyword = (colon < 0 ? (code.split(/[\s=]/)[0] ?? "") : code.slice(0, colon)).trim();
    const forms = this.#byKeyword.get(keyword.toLowerCase());
    if (!forms) {
      warn(`"${excerpt(code)}" is not a line that Parea knows. It is kept, and does nothing.`);
      return null;
    }
    const rest = code.slice(colon + 1);
    for (const form of colon < 0 ? [] : forms.toReversed()) {
      const texts = split(form, rest);
      if (texts) return readValues(form, texts, warn) as Declaration;
    }
    if (/\.\.[/\\]/.test(rest))
      throw new BadLine("A name cannot be a path: nothing outside the content tree can be named.");
    throw new BadLine(`"${excerpt(code)}" should read ${forms.map((form) => form.written).join(" or ")}.`);
  }
}

function formsOf(kind: string, form: string, fields: Record<string, Field>): Form[] {
  const [keyword = ""] = form.split(":");
  const rest = form.slice(keyword.length + 1);
  const parts = [...rest.matchAll(/(\w+)(\W?)/g)].map(([, name = "", until = ""]) => {
    const field = fields[name];
    if (!field) throw new Error(`The form ${form} has an unknown field.`);
    return { name, field, until };
  });
  if (!keyword.endsWith(SHAPED)) return [{ kind, written: form, keyword, shape: undefined, parts }];
  return Object.entries(SHAPE_LETTERS).map(([shape, letter]) => ({
    kind,
    written: form.replace(SHAPED, letter),
    keyword: keyword.replace(SHAPED, letter),
    shape,
    parts,
  }));
}

/** The text of each field, or `null` if the separators are not this form's. */
function split({ parts }: Form, text: string): string[] | null {
  const texts: string[] = [];
  let at = 0;
  for (const { field, until } of parts) {
    const end = until === "" ? text.length : text.indexOf(until, at);
    if (end < 0) return null;
    const piece = text.slice(at, end);
    if (field.input.type !== "text" && /[/#:]/.test(piece)) return null;
    texts.push(piece.trim());
    at = end + 1;
  }
  return texts;
}

function readValues(form: Form, texts: string[], warn: (message: string) => void): { kind: string } {
  const values: Record<string, unknown> = form.shape ? { shape: form.shape } : {};
  for (const [i, { name, field }] of form.parts.entries()) {
    const about = (message: string): string => `In ${form.written}, ${name} ${message}.`;
    try {
      values[name] = field.read(texts[i] ?? "", (message) => warn(about(message)));
    } catch (error) {
      throw error instanceof BadValue ? new BadLine(about(error.message)) : error;
    }
  }
  return { kind: form.kind, ...values };
}
