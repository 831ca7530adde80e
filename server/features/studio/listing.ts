import { faultInName } from "../../../shared/scenes/names.ts";
import type { ListedThing } from "../../../shared/features/studio/protocol.ts";
import { keyOfThing, type ThingKind } from "../../../shared/features/studio/things.ts";
import type { ContentTree } from "../../base/content-tree.ts";

const FOLDERS: { folder: string; kind: ThingKind; extension: string }[] = [
  { folder: "Scenes", kind: "scene", extension: "" },
  { folder: "Sprites", kind: "sprite", extension: ".png" },
  { folder: "AnimatedSprites", kind: "sprite", extension: "" },
  { folder: "Particles", kind: "particles", extension: ".txt" },
  { folder: "Roles", kind: "role", extension: ".txt" },
];

type Filed = Omit<ListedThing, "editors" | "unsaved">;

/** Every thing and sound in the tree, whose first root is the workspace. */
export function listTree(tree: ContentTree): Promise<{ things: Filed[]; sounds: string[] }> {
  return tree.remember("studio-listing", async () => {
    const things = new Map<string, Filed>();
    for (const root of tree.roots) {
      for (const { folder, kind, extension } of FOLDERS) {
        for (const name of await namesIn(tree, root, folder, extension)) {
          const key = keyOfThing({ kind, name });
          const thing = things.get(key) ?? {
            kind,
            name,
            isShipped: false,
            isInWorkspace: false,
            isAnimated: false,
          };
          thing[root === tree.roots[0] ? "isInWorkspace" : "isShipped"] = true;
          thing.isAnimated ||= folder === "AnimatedSprites";
          things.set(key, thing);
        }
      }
    }
    const { compare } = new Intl.Collator("en", { numeric: true });
    const sounds = await Promise.all(tree.roots.map((root) => namesIn(tree, root, "Sounds", ".wav")));
    return {
      things: [...things.values()].sort((a, b) => compare(a.name, b.name)),
      sounds: [...new Set(sounds.flat())].sort(compare),
    };
  });
}

/** With no extension, the folders. */
async function namesIn(
  tree: ContentTree,
  root: string,
  folder: string,
  extension: string,
): Promise<string[]> {
  const names: string[] = [];
  for (const file of await tree.list([folder], [root])) {
    const found = await tree.findIn(root, [folder, file]);
    const name = file.slice(0, file.length - extension.length);
    if (
      found?.isFolder === (extension === "") &&
      file.toLowerCase().endsWith(extension) &&
      !faultInName(name)
    )
      names.push(name);
  }
  return names;
}
