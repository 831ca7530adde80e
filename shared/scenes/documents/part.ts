import type { Refusal } from "../../core/refusal.ts";
import { excerpt } from "../../core/text.ts";
import { refusalAt } from "../siblings.ts";

export type Value = string | number | boolean | null | Part | Value[];

const FARTHEST = 10_000_000;

/** A JSON object or an XML element, with the lines that its fields came from. */
export class Part {
  readonly line: number;
  readonly #fields = new Map<string, { value: Value; line: number }>();

  constructor(line: number) {
    this.line = line;
  }

  set(name: string, value: Value, line = this.line): this {
    this.#fields.set(name, { value, line });
    return this;
  }

  get(name: string): Value {
    return this.#fields.get(name)?.value ?? null;
  }

  /** In the file's order, even where they are numbers. */
  get names(): string[] {
    return [...this.#fields.keys()];
  }

  /** A copy that also has the fields of `base` that it lacks. Those count as being on its own line. */
  over(base: Part): Part {
    const both = new Part(this.line);
    for (const name of base.names) both.set(name, base.get(name));
    for (const [name, { value, line }] of this.#fields) both.set(name, value, line);
    return both;
  }

  lineOf(name: string): number {
    return this.#fields.get(name)?.line ?? this.line;
  }

  fault(name: string, message: string): Refusal {
    return refusalAt(this.lineOf(name), message);
  }

  text(name: string): string {
    const value = this.get(name) ?? "";
    if (typeof value === "object") throw this.fault(name, `"${name}" must be text.`);
    return String(value);
  }

  /** One of the format's own words, as Tiled would write it. */
  word(name: string): string {
    return this.text(name).trim().toLowerCase();
  }

  /** Without `otherwise`, it must be there. */
  number(name: string, otherwise?: number, least = -FARTHEST, most = FARTHEST): number {
    const value = this.get(name) ?? otherwise;
    if (value === undefined) throw this.fault(name, `"${name}" is missing.`);
    const number = typeof value === "string" && value.trim() !== "" ? Number(value) : value;
    if (typeof number === "number" && number >= least && number <= most) return number;
    const given = typeof value === "object" ? "" : `, not "${excerpt(String(value))}"`;
    throw this.fault(name, `"${name}" must be a number from ${least} to ${most}${given}.`);
  }

  whole(name: string, otherwise?: number, least = 0, most = FARTHEST): number {
    const number = this.number(name, otherwise, least, most);
    if (Number.isInteger(number)) return number;
    throw this.fault(name, `"${name}" must be a whole number, not ${number}.`);
  }

  flag(name: string, otherwise = false): boolean {
    const text = this.word(name);
    if (/^(?:|0|1|true|false)$/.test(text)) return text === "" ? otherwise : text === "1" || text === "true";
    throw this.fault(name, `"${name}" must be true or false, not "${excerpt(text)}".`);
  }

  /** Red, green, blue and alpha, from `#RRGGBB` or `#AARRGGBB`. */
  colour(name: string): number[] | undefined {
    const text = this.text(name);
    if (text === "") return undefined;
    const [whole, alpha = "ff", ...rgb] =
      /^#?([\da-f]{2})?([\da-f]{2})([\da-f]{2})([\da-f]{2})$/i.exec(text) ?? [];
    if (whole) return [...rgb, alpha].map((hex) => Number.parseInt(hex, 16));
    throw this.fault(name, `"${name}" must be a colour such as #ff00ff, not "${excerpt(text)}".`);
  }

  part(name: string): Part | undefined {
    const value = this.get(name);
    if (value === null || value instanceof Part) return value ?? undefined;
    throw this.fault(name, `"${name}" must be an object.`);
  }

  parts(name: string): Part[] {
    const value = this.get(name) ?? [];
    if (Array.isArray(value) && value.every((each) => each instanceof Part)) return value;
    throw this.fault(name, `"${name}" must be a list of objects.`);
  }

  /** Tiled's custom properties, by their names in lower case. Before Tiled 1.2 they were one object. */
  properties(): Part {
    const given = this.get("properties");
    if (given instanceof Part) return given;
    const properties = new Part(this.line);
    for (const property of this.parts("properties")) {
      properties.set(property.text("name").trim().toLowerCase(), property.get("value"), property.line);
    }
    return properties;
  }
}
