// A game that is played in a scene gets its own copy of what its rules need of that scene.
import type { Game } from "../../shared/core/game.ts";
import { parse } from "../../shared/core/parse.ts";
import { refusal } from "../../shared/core/refusal.ts";
import { excerpt } from "../../shared/core/text.ts";
import { Arena, MOST_PLAN_CHARACTERS, planOf } from "../../shared/scenes/arena.ts";
import { decodeSource } from "../../shared/scenes/files/decode-source.ts";
import { faultInName } from "../../shared/scenes/names.ts";
import type { ContentTree } from "../base/content-tree.ts";
import { Failure } from "../base/failure.ts";

type Settings = Record<string, unknown>;

export class Arenas {
  readonly #tree: ContentTree;

  constructor(tree: ContentTree) {
    this.#tree = tree;
  }

  /** The scenes that this game can be played in, as the tree is now. */
  namesFor({ arenaMark = "" }: Game): Promise<string[]> {
    return this.#tree.remember(`arenas:${arenaMark}`, async () => {
      const names: string[] = [];
      for (const name of await this.#tree.list(["Scenes"])) {
        const scene = await this.#read(name, arenaMark).catch(() => null);
        if (scene) names.push(scene.arena);
      }
      return names;
    });
  }

  /** The settings as they were given, with the plan of the scene that they name. A player cannot give a plan. */
  async fillIn(game: Game, given: unknown): Promise<unknown> {
    if (game.arenaMark === undefined) return given;
    const { plan: _plan, ...settings } = given as Settings;
    const { arena } = parse(game.config, settings, "config") as { arena: string };
    return { ...settings, ...(await this.#read(arena, game.arenaMark)) };
  }

  async #read(name: string, mark: string): Promise<{ arena: string; plan: string }> {
    const refuse = (why: string): Error => refusal("bad-request", `The scene "${excerpt(name, 100)}" ${why}`);
    const found = faultInName(name) ? null : await this.#tree.find(["Scenes", name, "config.txt"]);
    if (!found) throw refuse("is not on this host.");
    const text = await this.#tree.read(found).then(decodeSource, (error: unknown) => {
      throw error instanceof Failure ? refuse(`cannot be read: ${error.message}`) : error;
    });
    // Most scenes are no arenas, and a large one is slow to read.
    const plan = /^\s*CBM/im.test(text)
      ? await this.#tree.remember(`plan:${found.path}`, async () => planOf(text))
      : "";
    if (plan.length > MOST_PLAN_CHARACTERS)
      throw refuse(
        `has too many walls and marks for an arena: their lines can have ${MOST_PLAN_CHARACTERS} characters.`,
      );
    if (Arena.of(plan).marks(mark).length === 0) throw refuse(`is no arena: it has no mark "${mark}".`);
    return { arena: found.names[1] as string, plan };
  }
}
