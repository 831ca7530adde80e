import { defineConfig } from "vite";
import { PALETTE } from "./shared/scenes/palette.ts";

const colours = Object.entries(PALETTE).map(([name, hex]) => `--${name}: ${hex};`);

export default defineConfig({
  root: "client",
  base: "./",
  publicDir: false,
  plugins: [
    {
      name: "palette",
      enforce: "pre",
      transform: (code, id) =>
        id.endsWith("/styles/base.css") ? `${code}\n:root { ${colours.join(" ")} }` : null,
    },
  ],
  build: {
    outDir: "../dist/client",
    emptyOutDir: true,
    license: { fileName: "assets/licenses.md" },
    // The content security policy takes images as data URLs, but not fonts.
    assetsInlineLimit: (file) => file.endsWith(".svg"),
    chunkSizeWarningLimit: 2000,
  },
});
