import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { KINDS } from "../../../shared/games/quest/pack/columns.ts";
import { isCast, roleOf, shownName, whyPassedOver } from "../../../shared/games/quest/pack/file-names.ts";
import { headerOf } from "../../../shared/games/quest/pack/header.ts";
import { readPackFile } from "../../../shared/games/quest/pack/read-pack.ts";
import type { Inspector, Report, Subject } from "../../base/terminal/inspector.ts";
import { packFileAt, readPackFolder, shippedPack } from "./pack-folder.ts";
import { doubtBalance } from "./pack-trial.ts";

const HEADER_LENGTH = 200;

/** It claims every folder, so inspectors of other kinds of folder go before it. */
export const packInspector: Inspector = {
  kind: "pack",
  claims: (subject) => subject.isFolder || isTable(subject),
  async inspect(path) {
    if (!(await stat(path).catch(() => null))?.isDirectory()) return inspectFile(path);
    const { pack, counts, warnings, errors } = readPackFolder(path);
    return { kind: "pack", counts, warnings: [...warnings, ...(pack ? doubtBalance(pack) : [])], errors };
  },
};

function isTable({ path, head }: Subject): boolean {
  const file = basename(path);
  const role = roleOf(file);
  // A Minesweeper board may be called map.txt too.
  if (role) return role.part !== "map" || !/^\s*[.*]{2}/m.test(head.slice(0, HEADER_LENGTH));
  const [firstLine = ""] = head.slice(0, HEADER_LENGTH).split("\n");
  return isCast(file) || KINDS.some((kind) => headerOf(firstLine, kind)?.columns.includes("price"));
}

function inspectFile(path: string): Report {
  const file = basename(path);
  const role = roleOf(file);
  if (role) return { kind: "pack", ...readPackFile(file, packFileAt(path), role, shippedPack()) };
  return {
    kind: "pack",
    counts: {},
    warnings: [],
    errors: [`${shownName(file)} is not read, as ${whyPassedOver(file)}.`],
  };
}
