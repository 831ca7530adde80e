// `parea inspect` for a content tree and for each thing in it.
import { readdirSync } from "node:fs";
import { realpath, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { MOST_FILE_BYTES } from "../../../../shared/core/limits.ts";
import { declarationsOf, remarkText, type Source } from "../../../../shared/scenes/files/lines.ts";
import { decodeSource } from "../../../../shared/scenes/files/decode-source.ts";
import { particleLanguage } from "../../../../shared/scenes/files/particle-file.ts";
import { roleLanguage } from "../../../../shared/scenes/files/role-file.ts";
import { foldCase } from "../../../../shared/scenes/names.ts";
import { readScene } from "../../../../shared/scenes/read-scene.ts";
import { loadAssets } from "../assets.ts";
import { ContentTree, type Found } from "../../../base/content-tree.ts";
import { Failure } from "../../../base/failure.ts";
import { CONTENT_FOLDER } from "../../../base/package-files.ts";
import { readWhole } from "../../../base/terminal/files.ts";
import type { Inspector, Report, Subject } from "../../../base/terminal/inspector.ts";
import { CONFIG, isCalled, pathIn, sceneFolderAt } from "./scene-folder.ts";
import { reportOnScene, sceneCounts } from "./scene-report.ts";

const TREE_FOLDERS = ["scenes", "sprites", "animatedsprites", "sounds", "roles", "particles"];

const treeOver = (root: string): ContentTree => new ContentTree([resolve(root), CONTENT_FOLDER]);
const textAt = async (path: string): Promise<string> => decodeSource(await readWhole(path, MOST_FILE_BYTES));
const isIn = (path: string, folder: string): boolean => isCalled(join(path, ".."), folder);

function holds({ path, isFolder }: Subject, names: readonly string[]): boolean {
  try {
    return isFolder && readdirSync(path).some((name) => names.includes(foldCase(name)));
  } catch {
    return false;
  }
}

/** Whether a file outside its usual place is mostly lines of this language. A malformed one counts too. */
function speaks(head: string, read: (text: string) => Source<unknown>): boolean {
  const source = read(head);
  const known = declarationsOf(source).length;
  return known > 0 && known + source.errors.length > source.warnings.length;
}

const sceneInspector: Inspector = {
  kind: "scene",
  claims: (subject) =>
    subject.isFolder
      ? holds(subject, [CONFIG]) || isIn(subject.path, "Scenes")
      : isCalled(subject.path, CONFIG) ||
        (/^\s*W\s*:\s*\d/im.test(subject.head) && /^\s*H\s*:\s*\d/im.test(subject.head)),
  async inspect(path, around) {
    const file = (await stat(path)).isDirectory() ? await pathIn(path, CONFIG) : path;
    const { name, root } = sceneFolderAt(dirname(file));
    return reportOnScene(treeOver(root), name, readScene(await textAt(file)), around);
  },
};

function linesInspector(
  kind: string,
  folder: string,
  count: string,
  read: (text: string) => Source<unknown>,
): Inspector {
  return {
    kind,
    claims: ({ path, head, isFolder }) => !isFolder && (isIn(path, folder) || speaks(head, read)),
    inspect: async (path) => reportOnLines(kind, count, read(await textAt(path))),
  };
}

function reportOnLines(kind: string, count: string, source: Source<unknown>): Report {
  const counts = { [count]: declarationsOf(source).length };
  return { kind, counts, warnings: source.warnings.map(remarkText), errors: source.errors.map(remarkText) };
}

const roleInspector: Inspector = {
  ...linesInspector("role", "Roles", "steps", (text) => roleLanguage.read(text)),
  async inspect(path) {
    const source = roleLanguage.read(await textAt(path));
    const report = reportOnLines("role", "steps", source);
    const sounds = declarationsOf(source).flatMap((step) => (step.kind === "sound" ? step.sound : []));
    const root = isIn(path, "Roles") ? join(path, "..", "..") : dirname(path);
    const { warnings } = await loadAssets(treeOver(root), { sounds });
    return { ...report, warnings: [...report.warnings, ...warnings] };
  },
};

/** Any folder, taken as a tree's `AnimatedSprites`. */
class SpriteShelf extends ContentTree {
  override find(names: readonly string[]): Promise<Found | null> {
    return super.find(names.slice(1));
  }
}

const animatedSpriteInspector: Inspector = {
  kind: "animatedSprite",
  claims: (subject) =>
    subject.isFolder
      ? holds(subject, ["animations.txt", "0.png"]) || isIn(subject.path, "AnimatedSprites")
      : isCalled(subject.path, "animations.txt"),
  async inspect(path) {
    const folder = await realpath((await stat(path)).isDirectory() ? path : dirname(path));
    const { animatedSprites, warnings, errors } = await loadAssets(new SpriteShelf([dirname(folder)]), {
      animatedSprites: [basename(folder)],
    });
    const { frames = [], animations = [] } = animatedSprites[0]?.[1] ?? {};
    const counts = { frames: frames.filter(Boolean).length, animations: animations.length };
    return { kind: "animatedSprite", counts, warnings, errors };
  },
};

/** Its counts are the number of scenes, and the sums of theirs. Every other file is checked too. */
const treeInspector: Inspector = {
  kind: "scenes",
  claims: (subject) => holds(subject, TREE_FOLDERS) || (subject.isFolder && isCalled(subject.path, "Scenes")),
  async inspect(path, around) {
    const root = resolve(path, holds({ path, isFolder: true, head: "" }, TREE_FOLDERS) ? "." : "..");
    const tree = treeOver(root);
    const own = async (folder: string, ending: RegExp): Promise<string[]> =>
      (await tree.list([folder], [root])).filter((name) => ending.test(name));
    const folders = async (folder: string): Promise<string[]> => {
      const found = await Promise.all(
        (await own(folder, /./)).map((name) => tree.findIn(root, [folder, name])),
      );
      return found.flatMap((each) => (each?.isFolder ? each.names.slice(1) : []));
    };
    const counts: Record<string, number> = { scenes: 0, ...sceneCounts(readScene("")) };
    const remarks: Pick<Report, "warnings" | "errors">[] = [];
    for (const name of await folders("Scenes")) {
      const file = `Scenes/${name}/${CONFIG}`;
      try {
        const found = await tree.find(file.split("/"));
        if (!found) throw new Failure(`${file} is missing.`);
        const report = await reportOnScene(
          tree,
          name,
          readScene(decodeSource(await tree.read(found))),
          around,
          file,
        );
        for (const [what, count] of Object.entries({ scenes: 1, ...report.counts })) {
          counts[what] = (counts[what] ?? 0) + count;
        }
        remarks.push(report);
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        remarks.push({ warnings: [], errors: [error.message] });
      }
    }
    remarks.push(
      await loadAssets(tree, {
        sprites: await own("Sprites", /\.png$/i),
        animatedSprites: await folders("AnimatedSprites"),
        sounds: await own("Sounds", /\.wav$/i),
        roles: await own("Roles", /\.txt$/i),
        particles: await own("Particles", /\.txt$/i),
      }),
    );
    const all = (kind: "warnings" | "errors"): string[] => [
      ...new Set(remarks.flatMap((each) => each[kind])),
    ];
    return { kind: "scenes", counts, warnings: all("warnings"), errors: all("errors") };
  },
};

export const CONTENT_INSPECTORS: readonly Inspector[] = [
  sceneInspector,
  treeInspector,
  animatedSpriteInspector,
  roleInspector,
  linesInspector("particles", "Particles", "settings", (text) => particleLanguage.read(text)),
];
