// A page of the docs as something to run. A code block names its file after its language.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { ROOT } from "../../server/testing/host-process.ts";

export function blocksOf(page) {
  const text = readFileSync(join(ROOT, page), "utf8");
  return [...text.matchAll(/^```(.*)\n([^]*?)^```$/gm)].map(([, info, code]) => {
    const [language, file, mark] = info.split(" ");
    return { language, file, code, fails: mark === "fails" };
  });
}

/** Saves a whole file, or applies a diff. Returns the function that undoes a diff. */
export function applyBlock(folder, { language, file, code }) {
  expect(file, `The block must name its file:\n${code}`).toBeDefined();
  const path = join(folder, file);
  if (language !== "diff") return writeFileSync(path, code);
  const side = (sign) =>
    code
      .split(/^/m)
      .filter((line) => line[0] === " " || line[0] === sign)
      .map((line) => line.slice(1))
      .join("");
  const before = readFileSync(path, "utf8");
  const parts = before.split(side("-"));
  expect(parts, `${file} must have this once:\n${side("-")}`).toHaveLength(2);
  writeFileSync(path, parts.join(side("+")));
  return () => writeFileSync(path, before);
}
