// `JSON.parse` cannot say which line a value is on, and often not which line a fault is on.
import type { Refusal } from "../../core/refusal.ts";
import { excerpt } from "../../core/text.ts";
import { refusalAt } from "../siblings.ts";
import { Part, type Value } from "./part.ts";

const DEEPEST = 100;
const SCALAR = /-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y;

export function readJson(text: string): Part {
  let at = 0;
  let line = 1;

  function peek(): string {
    for (; at < text.length && " \t\r\n".includes(text.charAt(at)); at++) if (text[at] === "\n") line++;
    return text.charAt(at);
  }
  function take(mark: string): boolean {
    if (peek() !== mark) return false;
    at++;
    return true;
  }
  function lacks(what: string): Refusal {
    const found = peek() === "" ? "the end of the file" : excerpt(text.slice(at, at + 21), 20);
    return refusalAt(line, `The JSON is broken: ${what} should come before ${found}`);
  }
  function string(): string {
    let end = at + 1;
    while (end < text.length && text[end] !== '"') end += text[end] === "\\" ? 2 : 1;
    try {
      return JSON.parse(text.slice(at, (at = end + 1))) as string;
    } catch {
      throw refusalAt(line, "The JSON is broken: a string is not closed, or has a stray backslash.");
    }
  }
  function list(close: string, item: () => void): void {
    if (take(close)) return;
    do item();
    while (take(","));
    if (!take(close)) throw lacks(`a comma or ${close}`);
  }
  function value(depth: number): Value {
    if (depth > DEEPEST) throw refusalAt(line, `The JSON is nested more than ${DEEPEST} deep.`);
    if (peek() === '"') return string();
    if (take("[")) {
      const values: Value[] = [];
      list("]", () => values.push(value(depth + 1)));
      return values;
    }
    if (take("{")) {
      const part = new Part(line);
      list("}", () => {
        if (peek() !== '"') throw lacks("a name in quotes");
        const [name, nameLine] = [string(), line];
        if (!take(":")) throw lacks("a colon");
        part.set(name, value(depth + 1), nameLine);
      });
      return part;
    }
    SCALAR.lastIndex = at;
    const [word] = SCALAR.exec(text) ?? [];
    if (word === undefined) throw lacks("a value");
    at += word.length;
    return word === "null" ? null : word === "true" || (word !== "false" && Number(word));
  }

  const root = value(0);
  if (peek() !== "") throw refusalAt(line, "The JSON is broken: something follows its end.");
  if (root instanceof Part) return root;
  throw refusalAt(1, "The JSON should be one object, in braces.");
}
