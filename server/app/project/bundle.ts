// Builds Parea's page with a project's games in it. It is a process of its own, so that a server does
// not keep the bundler's memory.
import { stripVTControlCharacters } from "node:util";
import { messageOf } from "../../base/failure.ts";
import { compressedTwins, loadVite, pageConfig } from "./page-config.ts";
import { type PageOrder, projectPlugin } from "./project-plugin.ts";

export interface BundleOrder extends PageOrder {
  outDir: string;
}

async function bundle(order: BundleOrder): Promise<void> {
  const { build, mergeConfig } = await loadVite();
  const config = pageConfig(order.outDir, [projectPlugin(() => order), compressedTwins()]);
  const worker = { plugins: () => [projectPlugin(() => order)] };
  await build(mergeConfig(config, { configFile: false, logLevel: "silent", worker }));
}

await bundle(JSON.parse(process.argv[2] ?? "") as BundleOrder).catch((error: unknown) => {
  const lines = stripVTControlCharacters(messageOf(error)).split("\n");
  console.error(lines.filter((line) => !/^\s+at /.test(line)).join("\n"));
  process.exitCode = 1;
});
