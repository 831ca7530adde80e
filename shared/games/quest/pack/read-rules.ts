import { excerpt } from "../../../index.ts";
import { figureOf, fromPercent } from "./figures.ts";
import { isComment, keyOf, type Line } from "./lines.ts";
import { type Numbers, numbersSchema } from "./numbers.ts";
import { listed, type Remarks } from "./remarks.ts";

type Name = keyof Numbers;

const NAMES = Object.keys(numbersSchema.shape) as Name[];
const BY_KEY = new Map(NAMES.map((name) => [keyOf(name), name]));

export function readRules(lines: Line[], fallback: Numbers | null, remarks: Remarks): Numbers | null {
  const given = new Map<Name, number>();
  const unknown: { line: number; name: string }[] = [];
  for (const line of lines.filter((each) => !isComment(each))) {
    const { called, value } = partsOf(line.text);
    const name = nameCalled(called);
    if (name) {
      if (given.has(name)) remarks.warn(line.number, `${name} is given again, and the last one counts.`);
      given.set(name, valueOf(name, value, line.number, remarks));
      continue;
    }
    const isTitle = given.size === 0 && !figureOf(value);
    if (!isTitle) unknown.push({ line: line.number, name: `"${excerpt(called || line.text)}"` });
  }
  if (unknown[0]) {
    const names = unknown.map(({ line, name }, i) => (i === 0 ? name : `${name} (line ${line})`));
    remarks.warn(unknown[0].line, `names that Quest does not know are passed over: ${listed(names, 12)}.`);
  } else if (given.size === 0)
    remarks.warn(null, 'it sets no number: write a line such as "hero_health 70".');
  const missing = fallback ? [] : NAMES.filter((name) => !given.has(name));
  if (missing.length > 0) remarks.error(null, `it has no line for ${listed(missing, 6)}.`);
  return remarks.hasErrors ? null : numbersSchema.parse({ ...fallback, ...Object.fromEntries(given) });
}

function nameCalled(text: string): Name | undefined {
  return BY_KEY.get(keyOf(text).replace("defense", "defence"));
}

function partsOf(line: string): { called: string; value: string } {
  const text = line
    .replace(/(?:#|\/\/).*/, "")
    .replaceAll('"', "")
    .replace(/^[\s,;|]+/, "");
  const word = /^[\p{L}\p{N}_]*/u.exec(text)?.[0] ?? "";
  const words = /^[\p{L}_][\p{L}\p{N}_]*(?:[ .-]\p{L}+)*/u.exec(text)?.[0] ?? "";
  const called = nameCalled(word) ? word : words;
  const rest = text.slice(called.length).replace(/^\s*[:=,;|]?\s*/, "");
  return { called, value: rest.replace(/(?<![\s,;|])[\s,;|]+$/, "") };
}

function valueOf(name: Name, text: string, line: number, remarks: Remarks): number {
  const schema = numbersSchema.shape[name];
  const isWhole = schema.format === "safeint";
  const figure = figureOf(text);
  const value = figure?.hasPercentSign ? fromPercent(figure.value) : (figure?.value ?? NaN);
  const isInDoubt = isWhole && figure !== null && (figure.hasPercentSign || figure.asThousands !== null);
  if (!isInDoubt && schema.safeParse(value).success) return value;

  let cure = "change it";
  if (isWhole && figure?.asThousands) cure = `write ${figure.asThousands} with no mark for thousands`;
  else if (!isWhole && value > 1 && schema.safeParse(value / 100).success)
    cure = `if that is a percentage, write ${value}%`;
  const expected = `a ${isWhole ? "whole " : ""}number from ${schema.minValue} to ${schema.maxValue}`;
  remarks.error(
    line,
    `${name} is ${figure ? excerpt(text) : `"${excerpt(text)}"`}: ${cure} (expected ${expected}).`,
    name,
  );
  return value;
}
