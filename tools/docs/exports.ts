import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { code, commentBefore, table } from "./markdown.ts";

const ROOT = join(import.meta.dirname, "../..");
const read = (path: string): string => readFileSync(join(ROOT, path), "utf8");

/**
 * Each name that an entry point exports, with the file or the package that declares it. They are read from the
 * source, since types leave no trace at run time and the page's parts need a browser.
 */
export function exportsOf(entry: string): Map<string, string> {
  const source = read(entry);
  const passedOn = [...source.matchAll(/^export (?:type )?\{([^}]*)\} from "(.*)"/gm)].flatMap(
    ([, list = "", from = ""]) =>
      (list.replaceAll(/\btype\b/g, "").match(/\w+/g) ?? []).map((name): [string, string] => [
        name,
        from.startsWith(".") ? join(dirname(entry), from) : from,
      ]),
  );
  const own = [...source.matchAll(/^export (?:async )?\w+ (\w+)/gm)].map(
    ([, name = ""]): [string, string] => [name, entry],
  );
  return new Map([...passedOn, ...own].toSorted(([a], [b]) => a.localeCompare(b, "en")));
}

function rowOf([name, file]: [string, string]): string[] {
  if (!/\.tsx?$/.test(file)) return [code(name), "", `From the package ${code(file)}.`];
  const source = read(file);
  const declaration = new RegExp(`^export (?:async |abstract )?(\\w+) ${name}\\b`, "m");
  const kind = declaration.exec(source)?.[1]?.replace("interface", "type") ?? "";
  const comment = commentBefore(source, declaration);
  if (!comment) throw new Error(`${name} in ${file} is public, and needs a doc comment.`);
  return [`[${code(name)}](../../${file})`, kind, comment];
}

/** The source of each entry point, by the name that it is imported under. */
function entryPoints(): [string, string][] {
  const { exports } = JSON.parse(read("package.json")) as { exports: Record<string, { types?: string }> };
  return Object.entries(exports).flatMap(([path, { types }]): [string, string][] =>
    types ? [[join("parea", path), types.replace("./dist/types/", "").replace(".d.ts", ".ts")]] : [],
  );
}

export function describeExports(): string {
  return entryPoints()
    .flatMap(([name, entry]) => [
      `## ${code(name)}`,
      table(["Name", "Kind", "Is"], [...exportsOf(entry)].map(rowOf)),
    ])
    .join("\n\n");
}
