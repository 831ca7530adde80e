import { readdirSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, type OxlintOverride } from "oxlint";

/** Each tree's folders from the top down. A folder imports only from those below it, type imports included. */
const LAYERS = {
  server: ["cli", "app", "features", "games", "http", "cluster", "transport", "rooms", "store", "base"],
  client: ["app", "features", "games", "engine", "ui", "net"],
  shared: ["features", "games", "scenes", "core"],
};
type Tree = keyof typeof LAYERS;

interface Ban {
  group: string[];
  message: string;
}

const inside = (folders: string[]): string[] => folders.map((folder) => `**/${folder}/**`);

function foldersIn(path: string): string[] {
  return readdirSync(join(import.meta.dirname, path), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name);
}

function bansOfLayer(tree: Tree, layer: string): Ban[] {
  const layers = LAYERS[tree];
  const otherTrees = ["server", "client", "tools"].filter((other) => other !== tree);
  const bans: Ban[] = [
    { group: inside(otherTrees), message: "The server and the client share only `shared`." },
    {
      group: inside(layers.slice(0, layers.indexOf(layer))),
      message: `The folders of ${tree} import downwards: ${layers.join(", ")}.`,
    },
  ];
  const ban = (where: string[], group: string[], message: string): void => {
    if (where.includes(`${tree}/${layer}`) || where.includes(tree)) bans.push({ group, message });
  };
  if (layer !== "games" || tree === "server")
    bans.push({ group: ["../index.ts", "../../index.ts"], message: "An entry point is above all folders." });
  if (layer !== "transport")
    ban(["server"], ["@colyseus/*", "!@colyseus/auth", "ws"], "Only server/transport knows Colyseus and ws.");
  ban(["server/rooms", "server/store", "server/base"], ["express"], "This is below HTTP.");
  ban(["server/cli"], [...inside(["features"]), "**/games/*/**"], "Features and games come in through app.");
  ban(
    ["server/features", "client/features", "shared/features"],
    inside(["games"]),
    "A feature names no game.",
  );
  ban(["client/net"], ["preact", "preact/*", "phaser"], "The session also runs in Node.");
  ban(["client/ui"], ["phaser"], "Phaser is loaded after the lobby.");
  ban(
    ["shared/games", "client/games"],
    [...inside(["core", "scenes", "ui", "net", "engine"]), "!**/engine/index.ts", "zod"],
    "A game uses the public API: shared/index.ts, shared/testing.ts, client/index.ts and client/engine/index.ts.",
  );
  return bans.filter(({ group }) => group.length > 0);
}

function restrict(folder: string, patterns: Ban[]): OxlintOverride {
  return { files: [`${folder}/**`], rules: { "no-restricted-imports": ["error", { patterns }] } };
}

/** A later override replaces an earlier one's list, so each has all of its own. */
function boundaries(tree: Tree): OxlintOverride[] {
  return LAYERS[tree].flatMap((layer) => {
    const bans = bansOfLayer(tree, layer);
    const path = `${tree}/${layer}`;
    if (layer !== "features" && layer !== "games") return [restrict(path, bans)];
    const all = [...new Set(Object.keys(LAYERS).flatMap((each) => foldersIn(`${each}/${layer}`)))];
    const apart = (own: string): Ban => ({
      group: inside(all.filter((other) => other !== own)),
      message: `The ${layer} do not import each other. What two need moves down, or is handed in by app.`,
    });
    return [
      // The lists beside the games' folders are for tests and tools.
      ...(path === "shared/games" ? [] : [restrict(path, [...bans, apart("")])]),
      ...foldersIn(path).map((own) => restrict(`${path}/${own}`, [...bans, apart(own)])),
    ];
  });
}

const ROUNDED_APART =
  "pow exp log log2 log10 log1p expm1 hypot cbrt sin cos tan asin acos atan atan2 sinh cosh tanh";

export default defineConfig({
  plugins: ["typescript", "import", "unicorn", "oxc"],
  options: { typeAware: true, denyWarnings: true },
  categories: { correctness: "error" },
  ignorePatterns: ["**/fixtures/**"],
  rules: {
    eqeqeq: "error",
    "import/no-cycle": "error",
    // `import("…").Type` would get past the boundaries.
    "typescript/consistent-type-imports": "error",
    "typescript/no-explicit-any": "error",
    "typescript/switch-exhaustiveness-check": ["error", { considerDefaultExhaustiveForUnions: true }],
    "typescript/explicit-function-return-type": ["error", { allowExpressions: true }],
  },
  overrides: [
    ...boundaries("server"),
    ...boundaries("client"),
    ...boundaries("shared"),
    { files: ["client/**"], rules: { "import/no-nodejs-modules": "error" } },
    {
      files: ["client/net/**"],
      rules: { "no-restricted-globals": ["error", "window", "document", "location"] },
    },
    {
      files: ["shared/**"],
      rules: {
        "import/no-nodejs-modules": "error",
        "no-restricted-globals": [
          "error",
          ..."Date performance setTimeout setInterval fetch crypto process window document".split(" "),
        ],
        "no-restricted-properties": [
          "error",
          { object: "Math", property: "random", message: "Draw from turn.random()." },
          ...ROUNDED_APART.split(" ").map((property) => ({
            object: "Math",
            property,
            message: "Engines round it differently.",
          })),
        ],
      },
    },
    {
      files: ["template/**"],
      rules: { "typescript/explicit-function-return-type": "off", "typescript/no-floating-promises": "off" },
    },
    {
      files: ["**/*.test.ts", "e2e/**", "server/testing/**", "**/*.js"],
      rules: {
        "typescript/explicit-function-return-type": "off",
        "import/no-nodejs-modules": "off",
        "no-restricted-imports": "off",
        "no-restricted-globals": "off",
        "no-restricted-properties": "off",
      },
    },
  ],
});
