import { basename } from "node:path";
import { excerpt } from "../../../shared/core/text.ts";
import { RESERVED_IDS } from "../../app/games.ts";
import { BadUsage } from "../../base/terminal/bad-usage.ts";

const NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._-]{0,39}(?<![ .])$/u;
const TAKEN = ["parea", "node-modules", ...RESERVED_IDS];

export interface GameNames {
  id: string;
  title: string;
}

/** What a game is called in addresses and in the lobby, after its folder. */
export function namesAfter(folder: string): GameNames {
  const name = basename(folder).normalize();
  if (!NAME.test(name)) {
    throw new BadUsage(
      `"${excerpt(name, 60)}" cannot name a game. Give up to 40 letters, digits, dashes and spaces, such as dragon-dice.`,
    );
  }
  const latin = name
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  const id = latin?.join("-") ?? "my-game";
  if (TAKEN.includes(id))
    throw new BadUsage(`The name "${name}" is taken. Choose another, such as my-${id}.`);
  const words = name.split(/[ _-]+/).filter(Boolean);
  return { id, title: words.map((word) => word.replace(/^./u, (first) => first.toUpperCase())).join(" ") };
}
