import { mergeConfig, type Plugin } from "vite";
import { CLIENT_FOLDER } from "./server/base/package-files.ts";
import { compressedTwins, pageConfig } from "./server/app/project/page-config.ts";
import { slimPhaser } from "./tools/scripts/slim-phaser.ts";

/**
 * Left alone, the bundler makes a file of each few lines that two pages share, and each costs a request.
 * A group takes its modules with all that they import, unless an earlier group has that.
 */
const groups = [
  { name: "index", tags: ["$initial"] },
  { name: "room", test: /client\/ui\/room\/room-page\.tsx$/ },
  { name: "stage", test: /client\/engine\/stage\.ts$|client\/ui\/room\/pointers\.tsx$/ },
  {
    name: "mines",
    test: /shared\/games\/mines\/(?:board|describe|race-places|three-bv|formats\/write-board-file)\.ts$/,
  },
];

/** Every room needs these two, so an invite's HTML asks for them. The server takes the links out of their comment. */
const roomHints: Plugin = {
  name: "room-hints",
  transformIndexHtml(html, { bundle = {} }) {
    const links = Object.values(bundle)
      .filter((file) => file.type === "chunk" && ["room", "stage"].includes(file.name))
      .map(({ fileName }) => `<link rel="modulepreload" fetchpriority="low" href="./${fileName}">`);
    return html.replace("</head>", `<!--room ${links.join("")}--></head>`);
  },
};

export default mergeConfig(pageConfig(CLIENT_FOLDER, [slimPhaser(), roomHints, compressedTwins(11)]), {
  build: { rolldownOptions: { checks: { bundlerTimings: false }, output: { codeSplitting: { groups } } } },
});
