// Parea inside somebody else's product: their server, their front end and their name.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { HostProcess } from "../server/testing/host-process.ts";
import { call } from "../server/testing/http.ts";
import { buildImage } from "../server/testing/image.ts";
import { freePort } from "../server/testing/ports.ts";
import { UNPRIVILEGED } from "../server/testing/programs.ts";
import { applyBlock, blocksOf } from "./support/guide.ts";
import { edit, env, passes, run, runSession, serving, shell, test, textsUnder } from "./support/installs.ts";
import { expect } from "./support/test.ts";

test("the React template plays under /play with its own sign-in, and a crash before the hook loses nothing", async ({
  scratch,
  player,
  fromTarball,
}) => {
  const [first, ...guide] = blocksOf("docs/your-own-product.md");
  const app = join(fromTarball, "../four");
  expect(passes(fromTarball, first.code)).toMatch(/pass 2\b/);
  for (const block of guide.filter(({ file }) => file)) applyBlock(app, block);
  passes(app, "npx tsc");
  const port = await freePort();
  for (const file of ["src/small.ts", "src/robots.ts"]) edit(app, file, "3001", port);
  const printed = await runSession(scratch, app, guide, { 3001: port });
  expect(printed).toMatch(/^Match \w+: \[[^]*id: 'ada'/m);
  expect(printed).toMatch(/^verified$/m);

  const host = await serving(scratch, app, "npm start");
  const results = join(host.data, "results");
  const [ada, zoe] = [await player("Ada"), await player("Ζωή", "phone")];
  async function signIn(who, url) {
    who.expectsNetworkErrors = true;
    await who.arrive(url);
    await who.press("Sign in");
  }
  await signIn(ada, host.url);
  await ada.press("New match");
  const link = await ada.page.getByLabel("Invite link").inputValue();
  await signIn(zoe, link);

  /** Whoever begins fills the first column, and wins. */
  async function play() {
    await expect(ada.page.getByRole("status")).toHaveText(/turn\.$/);
    const order = (await ada.page.getByText("Your turn.").count()) > 0 ? [ada, zoe] : [zoe, ada];
    for (let move = 0; move < 7; move++) {
      await order[move % 2].sees("Your turn.");
      await order[move % 2].button(new RegExp(`^Column ${(move % 2) + 1}`)).dblclick();
    }
    await expect(order[0].page.getByRole("alert")).toBeEmpty();
    await zoe.sees(`${order[0].name} wins!`);
    return order[0];
  }

  // A file in the folder's place keeps the hook from finishing before the kill.
  writeFileSync(results, "");
  await ada.press("Start");
  const winner = await play();
  await host.stop("SIGKILL");
  rmSync(results);
  await host.start();
  await expect.poll(() => readdirSync(host.data)).toContain("results");
  await expect.poll(() => readdirSync(results)).toHaveLength(1);
  await expect
    .poll(() => JSON.parse(readFileSync(join(results, readdirSync(results)[0]), "utf8") || "{}"))
    .toMatchObject({
      game: "four",
      players: [
        { seat: 0, name: "Ada", id: "ada" },
        { seat: 1, name: "Ζωή", id: "ζωή" },
      ],
    });

  // The same person, with nothing kept on this device but the sign-in.
  await zoe.page.reload();
  await ada.press("Play again");
  for (const who of [ada, zoe])
    await expect(zoe.page.getByRole("listitem").filter({ hasText: who.name })).toContainText(
      `won ${who === winner ? 1 : 0} of 1`,
    );
  await play();
  await zoe.sees("Ada and Ζωή have finished a match.");
  expect((await call(host.url, "GET", "api/games")).status).toBe(404);
  expect(host.stderr).not.toContain("chunks are larger");

  const cy = await player("Cy");
  await signIn(cy, link);
  await expect(cy.button("Stop watching")).toBeVisible();
  const otherTab = await zoe.page.context().newPage();
  await otherTab.goto(link);
  await zoe.press("Play here");
  await expect(otherTab.getByRole("button", { name: "Play here" })).toBeVisible();
  await zoe.press("Leave");
  await expect(zoe.button("New match")).toBeVisible();
  await cy.press("Take a seat");
  await expect(cy.button("Leave")).toBeVisible();
});

test("a program with only parea/net plays Minesweeper through a restart, and its actions are typed", async ({
  scratch,
  project,
  fromTarball,
}) => {
  const host = await new HostProcess(scratch, {
    cwd: fromTarball,
    env,
    command: ["npx", "parea", "serve"],
  }).start();
  writeFileSync(
    join(project, "src/robot.ts"),
    `import { mines } from "parea/games";
    import { connect } from "parea/net";
    const board = ["......", ".*..*.", "......"];
    const room = await connect(mines, { url: process.argv[2] ?? "", name: "Zoe", config: { board: board.join("\\n") } });
    await room.start();
    for (const [y, row] of board.entries()) {
      for (const [x, cell] of [...row].entries()) if (cell === ".") await room.act({ type: "open", x, y });
      if (y > 0) continue;
      console.log("halfway");
      await process.stdin.toArray();
    }
    console.log(room.facts.outcome?.result, (await room.verify()).status);
    room.close();`,
  );
  const robot = spawn(process.execPath, ["src/robot.ts", host.url], { cwd: project, env });
  scratch.defer(() => robot.kill());
  let output = "";
  for (const stream of [robot.stdout, robot.stderr]) stream.on("data", (text) => (output += text));
  const exited = once(robot, "close");
  await expect.poll(() => output).toBe("halfway\n");
  await host.stop("SIGKILL");
  robot.stdin.end();
  await host.start();
  expect([(await exited)[0], output]).toEqual([0, "halfway\nwon verified\n"]);

  applyBlock(project, blocksOf("README.md")[1]);
  writeFileSync(
    join(project, "src/guess.test.ts"),
    `import { checkGame } from "parea/testing";
    import guess from "./guess.ts";
    checkGame(guess, { configs: [{}] });`,
  );
  passes(project, "npx tsc && npx node src/guess.test.ts");
  edit(project, "src/robot.ts", 'type: "open"', 'type: "opne"');
  edit(project, "src/play.tsx", "session.act({ type, turn", 'session.act({ type: "gess", turn');
  expect(shell(project, "npx tsc").output).toMatch(/play\.tsx.*"gess"[^]*robot\.ts.*"opne"/);
});

test("parea/net is under 60 KB compressed in a browser bundle", ({ project }) => {
  function bundleOf(names) {
    const script = `import { ${names} } from "parea/net"; window.net = [${names}];`;
    writeFileSync(join(project, "index.html"), `<script type="module">${script}</script>`);
    passes(project, "npx vite build");
    const bundle = textsUnder(join(project, "dist"));
    expect(bundle).not.toMatch(/Phaser|ZodError|createElement\("(?!link)/);
    const sizes = { gzip: gzipSync(bundle).length, brotli: brotliCompressSync(bundle).length };
    console.log(`${names}: ${sizes.gzip} bytes with gzip, and ${sizes.brotli} with Brotli`);
    return sizes;
  }
  expect(bundleOf("connect, ApiError").gzip).toBeLessThan(60_000);
  // `local` brings what runs a match, and with it the bundle is under the limit only as Brotli.
  expect(bundleOf("connect, ApiError, local").brotli).toBeLessThan(60_000);
});

test("a branded project's image is small, shows nothing of Parea, and plays in a frame on an allowed origin", async ({
  scratch,
  player,
  project,
}) => {
  const parents = [0, 1].map(() =>
    createServer((request, response) => {
      if (request.url === "/api")
        return response.setHeader("Access-Control-Allow-Origin", "*").end("the owner's");
      response.setHeader("Content-Type", "text/html");
      response.end(
        `<link rel="icon" href="data:,"><iframe title="Game" src="${host.url}" width="900" height="650"></iframe>`,
      );
    }),
  );
  const [friend, stranger] = await Promise.all(
    parents.map(async (server) => {
      scratch.defer(() => server.close().closeAllConnections());
      await once(server.listen(0, "127.0.0.1"), "listening");
      return `http://127.0.0.1:${server.address().port}`;
    }),
  );
  const manifest = JSON.parse(readFileSync(join(project, "package.json"), "utf8"));
  Object.assign(manifest.parea, {
    title: "Hoard <&> Co",
    logo: "src/logo.svg",
    stylesheet: "src/brand.css",
    allow: { framedBy: [friend], connect: [friend], wasm: true },
  });
  writeFileSync(join(project, "package.json"), JSON.stringify(manifest));
  writeFileSync(
    join(project, "src/logo.svg"),
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>',
  );
  writeFileSync(join(project, "src/brand.css"), ":root { --gold: rgb(1, 200, 3); }");

  const image = await buildImage(scratch, project, env);
  const megabytes = Number.parseInt(run(image.cwd, "du", "-sm", "--apparent-size", "."));
  console.log(
    `A project's production install: ${megabytes} MB, and ${run(image.cwd, "du", "-sm", ".").split("\t")[0]} MB on disk`,
  );
  expect(megabytes).toBeLessThan(100);
  expect(
    readdirSync(join(image.cwd, "node_modules")).filter((name) => /^(?:vite|phaser|node-linux)/.test(name)),
  ).toEqual([]);
  expect(textsUnder(join(image.cwd, ".parea"))).not.toMatch(/Minesweeper|Paladin|Commons|--adopt/);
  const command = [join(image.root, "usr/local/bin/node"), ...image.ENTRYPOINT.slice(1)];
  const host = await new HostProcess(scratch, {
    command,
    data: join(image.root, "data"),
    cwd: image.cwd,
    env: image.env,
    ...UNPRIVILEGED,
  }).start();

  const ada = await player("Ada");
  await ada.page.goto(friend);
  const frame = ada.page.getByTitle("Game").contentFrame();
  const inside = () => ada.page.frames()[1];
  async function showsNothingOfOurs() {
    expect(await inside().content()).not.toMatch(/parea|minesweeper|\bquest\b|commons/i);
  }
  await expect(frame.getByRole("img", { name: "Hoard <&> Co" })).toBeVisible();
  const makeRoom = frame.getByRole("button", { name: /^Make a room/ });
  await expect(makeRoom).toHaveCSS("background-color", "rgb(1, 200, 3)");
  await showsNothingOfOurs();
  await frame.getByLabel("Your name").fill("Ada");
  await makeRoom.click();
  await frame.getByLabel("Goal").fill("10");
  await showsNothingOfOurs();
  await frame.getByRole("button", { name: "Start" }).click();
  await expect(async () => {
    await frame
      .getByRole("button", { name: /^Steal/ })
      .click({ timeout: 500 })
      .catch(() => {});
    expect(await frame.getByText("✓ Verified replay").count()).toBe(1);
  }).toPass({ intervals: [100] });
  await showsNothingOfOurs();
  expect(await inside().title()).toBe("Dragon Dice · Hoard <&> Co");
  const emptyModule = [0, 97, 115, 109, 1, 0, 0, 0];
  await inside().evaluate((bytes) => WebAssembly.instantiate(new Uint8Array(bytes)), emptyModule);
  expect(await inside().evaluate(async (url) => (await fetch(url)).text(), `${friend}/api`)).toBe(
    "the owner's",
  );
  expect(ada.errors).toEqual([]);

  await ada.page.goto(stranger);
  await expect.poll(() => ada.errors.join()).toContain("frame-ancestors");
  ada.errors.length = 0;
  ada.hosts.clear();
});
