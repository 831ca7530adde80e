import { Router } from "express";
import { contentFiles } from "../http/content.ts";
import { CONTENT_FOLDER } from "../package-files.ts";
import type { OpenPart } from "../part.ts";
import type { ServerFlags } from "./server-flags.ts";

/** What a server does beside hosting matches, as its flags ask. */
export function partsFor(_topology: "host" | "serve", flags: Partial<ServerFlags>): OpenPart[] {
  const trees = [...(flags.content ? [flags.content] : []), CONTENT_FOLDER];
  return [() => ({ routes: Router().get("/content/*path", contentFiles(trees)), close: async () => {} })];
}
