// How Vite builds the page: Parea's own, and that of a project.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import type * as Vite from "vite";
import type { Plugin, UserConfig } from "vite";
import { PALETTE } from "../../../shared/scenes/palette.ts";
import { Failure } from "../../base/failure.ts";
import { CLIENT_SOURCE } from "../../base/package-files.ts";

const LEAST_BROWSERS = ["safari16.4", "ios16.4", "chrome111", "edge111", "firefox125"];

export function loadVite(): Promise<typeof Vite> {
  return import("vite").catch(() => {
    throw new Failure(
      'Vite is not installed here. Run "npm install", or for production "parea build" after the last edit and before the development packages are left out.',
    );
  });
}

export function pageConfig(outDir: string, plugins: Plugin[]): UserConfig {
  return {
    root: CLIENT_SOURCE,
    base: "./",
    publicDir: false,
    // The page is built from Parea's source, so a game's imports of "parea" must lead there too.
    resolve: { conditions: ["parea-source", "module", "browser", "development|production"] },
    // Under node_modules no tsconfig.json is read.
    oxc: { jsx: { runtime: "automatic", importSource: "preact" } },
    worker: { format: "es" },
    plugins: [palette(), ...plugins],
    build: {
      outDir,
      target: LEAST_BROWSERS,
      emptyOutDir: true,
      license: { fileName: "assets/licenses.md" },
      // The content security policy takes images as data URLs, but not fonts.
      assetsInlineLimit: (file) => file.endsWith(".svg"),
      chunkSizeWarningLimit: 2000,
      reportCompressedSize: false,
    },
  };
}

function palette(): Plugin {
  const colours = Object.entries(PALETTE).map(([name, hex]) => `--${name}: ${hex};`);
  return {
    name: "palette",
    enforce: "pre",
    transform: (code, id) =>
      /\/client\/ui\/base\.css(?:\?|$)/.test(id) ? `${code}\n:root { ${colours.join(" ")} }` : null,
  };
}

/** Brotli's best quality, 11, saves a tenth and takes seconds, which a project would wait for after each edit. */
export function compressedTwins(quality = 9): Plugin {
  return {
    name: "compressed-twins",
    writeBundle({ dir = "" }) {
      const assets = join(dir, "assets");
      for (const name of readdirSync(assets).filter((file) => /\.(?:js|css|svg)$/.test(file))) {
        const bytes = readFileSync(join(assets, name));
        const params = { [constants.BROTLI_PARAM_QUALITY]: quality };
        writeFileSync(join(assets, `${name}.gz`), gzipSync(bytes, { level: 9 }));
        writeFileSync(join(assets, `${name}.br`), brotliCompressSync(bytes, { params }));
      }
    },
  };
}
