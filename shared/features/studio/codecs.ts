import { particleLanguage } from "../../scenes/files/particle-file.ts";
import { roleLanguage } from "../../scenes/files/role-file.ts";
import type { Codec } from "./codec.ts";
import { type Grammar, linesOf } from "./line-file.ts";
import { sceneCodec } from "./scene/codec.ts";
import { spriteCodec } from "./sprite/codec.ts";
import type { ThingKind } from "./things.ts";

function linesCodec<Declaration extends object>(grammar: Grammar<Declaration>): Codec {
  return {
    read: (doc, files) => linesOf(doc, grammar).load(files.get("lines.txt")),
    write: (doc, before) => new Map([["lines.txt", linesOf(doc, grammar).bytes(before.get("lines.txt"))]]),
    watch: (doc, footing) => linesOf(doc, grammar).watch(footing),
  };
}

export const CODECS: Record<ThingKind, Codec> = {
  scene: sceneCodec,
  sprite: spriteCodec,
  particles: linesCodec(particleLanguage),
  role: linesCodec(roleLanguage),
};
