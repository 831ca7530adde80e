import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "vitest";
import { FEATURES, test, TestHost } from "../../server/testing/fixtures.ts";
import { ROOT } from "../../server/testing/host-process.ts";
import { ADMIN_TOKEN } from "../../server/testing/http.ts";
import { describeCommands } from "./commands.ts";
import { describeExports } from "./exports.ts";
import { describeLimits } from "./limits.ts";
import { describeRoutes } from "./routes.ts";

const MARK = "<!-- `npm run docs` writes the rest of this page from the source. -->";

async function routesOf(scratch) {
  const settings = { features: FEATURES, adminToken: ADMIN_TOKEN, listings: true };
  return describeRoutes((await new TestHost(scratch, settings).start()).routes);
}

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const tracked = (...patterns) =>
  execFileSync(
    "git",
    ["ls-files", "--cached", "--others", "--exclude-standard", ...patterns, ":!*/fixtures/*"],
    { cwd: ROOT, encoding: "utf8" },
  )
    .trim()
    .split("\n");
const proseOf = (path) => read(path).replaceAll(/^```[^]*?^```$/gm, "");

/** As GitHub makes them from the headings. */
const anchorsOf = (path) =>
  Array.from(proseOf(path).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

function leadsSomewhere(page, link) {
  const [file, anchor] = link.split("#");
  const target = file ? join(dirname(page), file) : page;
  return existsSync(join(ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor));
}

const linksOf = (page) => Array.from(proseOf(page).matchAll(/\]\((?!https:)([^)]+)\)/g), ([, link]) => link);

test.for([
  ["commands.md", describeCommands],
  ["exports.md", describeExports],
  ["limits.md", describeLimits],
  ["routes.md", routesOf],
])("%s says what the source does; `npm run docs` writes it anew", async ([name, describe], { scratch }) => {
  const page = join("docs/reference", name);
  const [opening] = read(page).split(MARK);
  await expect(`${opening}${MARK}\n\n${await describe(scratch)}\n`).toMatchFileSnapshot(join(ROOT, page));
});

test("each link within the docs leads to a file, and to a heading of it", () => {
  const links = tracked("*.md").flatMap((page) => linksOf(page).map((link) => [page, link]));
  expect(links.length).toBeGreaterThan(100);
  expect(links.filter(([page, link]) => !leadsSomewhere(page, link))).toEqual([]);
});

test("each page and picture is linked from somewhere", () => {
  const linked = tracked("*.md").flatMap((page) =>
    linksOf(page).map((link) => join(dirname(page), link.split("#")[0])),
  );
  expect(tracked("docs").filter((path) => !linked.includes(path))).toEqual([]);
});

test("each page that a comment or a template names is there", () => {
  const named = tracked("*.ts", "*.tsx", "*.js", "*.yml", "*.json", "template").flatMap(
    (path) => read(path).match(/docs\/[\w/-]+\.md/g) ?? [],
  );
  expect(named.length).toBeGreaterThan(10);
  expect(named.filter((page) => !existsSync(join(ROOT, page)))).toEqual([]);
});
