import { excerpt } from "../../../../shared/core/text.ts";
import { needsOf } from "../../../../shared/scenes/assets.ts";
import { type Remark, remarkText } from "../../../../shared/scenes/files/lines.ts";
import { foldCase, ISLAND_PREFIX } from "../../../../shared/scenes/names.ts";
import type { Scene } from "../../../../shared/scenes/scene.ts";
import { loadAssets } from "../assets.ts";
import type { ContentTree } from "../../../base/content-tree.ts";
import type { Report, Surroundings } from "../../../base/terminal/inspector.ts";
import { CONFIG } from "./scene-folder.ts";

export function sceneCounts({ sprites, particles, bounds, lights }: Scene): Record<string, number> {
  const animatedSprites = sprites.filter((sprite) => sprite.isAnimated).length;
  return {
    sprites: sprites.length - animatedSprites,
    animatedSprites,
    particleSystems: particles.length,
    bounds: bounds.length,
    lights: lights.length,
    roles: sprites.filter((sprite) => sprite.role !== undefined).length,
  };
}

/** What is wrong with a scene and with all that it uses. `file` goes before its own lines, where there are several. */
export async function reportOnScene(
  tree: ContentTree,
  name: string,
  scene: Scene,
  { gameIds }: Surroundings,
  file?: string,
): Promise<Report> {
  const assets = await loadAssets(tree, needsOf(name, scene));
  const warnings = [...scene.warnings];
  for (const bound of scene.bounds) {
    const { line } = bound;
    if (bound.kind === "entrance" && !(await isKnown(tree, bound.scene))) {
      warnings.push({
        line,
        message: `The entrance leads to "${excerpt(bound.scene, 100)}", and there is no such scene.`,
      });
    } else if (bound.kind === "door" && !(await gameIds()).includes(bound.game.toLowerCase())) {
      warnings.push({
        line,
        message: `The door leads to "${excerpt(bound.game, 100)}", and there is no such game.`,
      });
    }
  }
  const texts = (remarks: Remark[]): string[] =>
    remarks
      .toSorted((a, b) => a.line - b.line)
      .map((remark) => (file ? `${file}, ` : "") + remarkText(remark));
  return {
    kind: "scene",
    counts: sceneCounts(scene),
    warnings: [...texts(warnings), ...assets.warnings],
    errors: [...texts(scene.errors), ...assets.errors],
  };
}

async function isKnown(tree: ContentTree, name: string): Promise<boolean> {
  return foldCase(name).startsWith(ISLAND_PREFIX) || (await tree.find(["Scenes", name, CONFIG])) !== null;
}
