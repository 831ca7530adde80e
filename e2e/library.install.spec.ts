// Parea inside somebody else's product: their server, their front end, their name, and the workbench.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { brotliCompressSync, gzipSync, inflateRawSync } from "node:zlib";
import { unpack } from "msgpackr";
import { HostProcess } from "../server/testing/host-process.ts";
import { call } from "../server/testing/http.ts";
import { buildImage } from "../server/testing/image.ts";
import { freePort, UNPRIVILEGED } from "../server/testing/programs.ts";
import { applyBlock, blocksOf } from "./support/guide.ts";
import { env, run, runSession, serving, shell, test } from "./support/installs.ts";
import { expect } from "./support/test.ts";

function edit(folder, file, before, after) {
  const text = readFileSync(join(folder, file), "utf8");
  expect(text).toContain(before);
  writeFileSync(join(folder, file), text.replace(before, after));
}

function passes(folder, line) {
  const { status, output } = shell(folder, line);
  expect(status, output).toBe(0);
  return output;
}

function textsUnder(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((name) => /\.(?:js|css|html)$/.test(name));
  return files.map((name) => readFileSync(join(folder, name), "utf8")).join("\n");
}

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

test("a program with only parea/net plays Minesweeper through a restart, and that is small and typed", async ({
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

  writeFileSync(
    join(project, "index.html"),
    '<script type="module">import * as net from "parea/net"; window.net = net;</script>',
  );
  passes(project, "npx vite build");
  const bundle = textsUnder(join(project, "dist"));
  // Parea's own server sends Brotli.
  const [brotli, gzip] = [brotliCompressSync(bundle).length, gzipSync(bundle).length];
  console.log(`All of parea/net in a browser bundle: ${brotli} bytes with Brotli, and ${gzip} with gzip`);
  expect(brotli).toBeLessThan(60_000);
  expect(bundle).not.toMatch(/Phaser|ZodError|createElement\("(?!link)/);
});

test("the guide's team game keeps its roles, its chat and its words from every browser", async ({
  scratch,
  player,
  fromTarball,
  made,
}) => {
  const folder = join(scratch.folder(), "moles");
  run(fromTarball, "npx", "parea", "new", folder, "--no-install");
  symlinkSync(join(made.folder, "node_modules"), join(folder, "node_modules"));
  let failure;
  for (const block of blocksOf("docs/reference/team-game.md").slice(1)) {
    if (block.language === "sh") passes(folder, block.code);
    else if (!block.file)
      expect(failure).toEqual({ status: 1, output: expect.stringContaining(block.code.trim()) });
    else if (!block.fails) applyBlock(folder, block);
    else {
      const undo = applyBlock(folder, block);
      failure = shell(folder, "npm test");
      undo();
    }
  }
  expect(readFileSync(join(folder, "src/rules.ts"), "utf8").split("\n").length).toBeLessThanOrEqual(120);
  const words = readFileSync(join(folder, "src/words.txt"), "utf8").trim().split("\n");

  const host = await serving(scratch, folder, "npm start");
  const [ada, bo, cy] = [await player("Ada"), await player("Bo"), await player("Cy")];
  for (const each of [ada, bo, cy]) {
    each.received = [];
    each.page.context().on("response", (reply) => each.received.push(reply.text().catch(() => "")));
    each.page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => {
        each.received.push(payload.toString());
        if (payload.toString("latin1", 2, 10) === "snapshot")
          each.received.push(inflateRawSync(unpack(payload.subarray(10)).view).toString());
      }),
    );
  }
  const wordsAt = async ({ received }) => {
    const all = (await Promise.all(received)).join("\n");
    return words.filter((word) => all.includes(word));
  };

  const link = await ada.makeRoom(host.url, "Moles");
  for (const each of [bo, cy]) await each.join(link);
  await cy.page.getByRole("radio", { name: "blue" }).check();
  for (let bots = 0; bots < 3; bots++) await ada.press("Add a bot");
  await bo.sees("The blue team needs three players.");
  await expect(ada.button("Start")).toBeDisabled();
  for (const label of ["Bot 5", "Bot 6"]) {
    await ada.page.getByLabel("Choose for").selectOption({ label });
    await ada.page.getByRole("radio", { name: "blue" }).check();
  }
  await ada.press("Start");

  for (const each of [ada, bo, cy]) {
    const card = await each.page.getByRole("heading", { name: /^Password|the mole$/ }).textContent();
    expect(await wordsAt(each)).toEqual(card.startsWith("Password") ? [card.split(" ")[1]] : []);
  }
  await expect(bo.page.getByRole("list", { name: "Seats" })).toContainText(/Cy\s*blue/);
  await ada.say("it has red keys");
  await bo.sees("it has red keys");
  await cy.say("only blue here");
  await cy.sees("only blue here");
  await cy.page.reload();
  await cy.sees("only blue here");
  expect((await Promise.all(cy.received)).join()).not.toContain("red keys");

  await ada.press(/^Accuse Bo$/);
  for (const each of [ada, bo, cy]) await each.sees("✓ Verified replay");
  const drawn = (await ada.page.getByText(/the password was/).allTextContents()).map(
    (line) => /(\w+)\.$/.exec(line)[1],
  );
  await bo.page.goto(await bo.page.getByRole("link", { name: "Watch the replay" }).getAttribute("href"));
  await expect(bo.page.getByRole("slider")).toBeVisible();
  for (const each of [ada, bo, cy])
    expect(await wordsAt(each)).toEqual(words.filter((word) => drawn.includes(word)));
  const page = textsUnder(join(folder, ".parea"));
  expect(words.filter((word) => page.includes(word))).toEqual([]);

  await ada.press("Play again");
  await cy.sees(/^Accuse Bot 5/);
});

test("in the workbench a bug is found, stepped back to, mended and kept as a test", async ({
  scratch,
  player,
  project,
}) => {
  const [right, wrong] = [
    '  turn.emit({ type: "passed" });\n}\n\n/** The dragon',
    '  turn.emit({ type: "passed", by: state.thieves[9].seat });\n}\n\n/** The dragon',
  ];
  edit(project, "src/rules.ts", right, wrong);
  const dev = await serving(scratch, project, "npm run dev");
  const me = await player("Me", "laptop", { isPainted: false });
  me.expectsNetworkErrors = true;
  const { page } = me;
  await page.goto(`${dev.url}dev`);
  await page.evaluate(() => (window.isSameWindow = true));
  const [one, two, watcher] = ["Player 1", "Player 2", "Spectator"].map((name) =>
    page.getByTitle(`${name}'s page`).contentFrame(),
  );
  const press = (frame, name) => frame.locator("#app").getByRole("button", { name }).press("Enter");
  const entries = page.getByRole("region", { name: "Journal" }).getByRole("button", { name: /^\d/ });
  await me.press("Start");
  await press(one, /^Steal/);
  await expect(watcher.getByText(/^Player 1 rolled/)).toBeVisible();
  await expect(page.getByLabel("The whole state")).toContainText("wakesAt");
  await expect(page.getByLabel("Player 2's view")).toHaveText(/^(?!.*wakesAt).*roll: [1-6]/s);

  await press(one, /^Pass/);
  const thrown = page.getByRole("alert").filter({ hasText: "The rules threw." });
  await expect(thrown).toContainText('Entry 3, from seat 0: {"type":"pass","turn":0}');
  await expect
    .poll(() => dev.stderr)
    .toMatch(/failed on "pass".*\n {2}at pass \(src\/rules\.ts:\d+:\d+\)[^]*entry 3, from seat 0/);

  await entries.first().click();
  await expect(page.getByLabel("The whole state")).toContainText("roll: 0");
  await expect(two.getByText("Entry 1")).toBeVisible();
  await thrown.getByRole("button", { name: /^pass / }).click();
  for (const frame of await page.locator("iframe").all()) await expect(frame).toBeInViewport({ ratio: 0.99 });
  const code = page.getByRole("textbox", { name: "Code" });
  await expect(code).toHaveValue(/thieves\[9\]/);
  const source = await code.inputValue();
  await code.fill(source.replace(wrong, `${wrong.slice(0, 20)}\n}`));
  await me.press("Save");
  await expect(page.getByRole("alert").filter({ hasText: "does not load" })).toContainText("src/rules.ts");
  await code.fill(source.replace(wrong, right));
  await me.press("Save");
  await expect(page.getByRole("alert")).toHaveCount(0);

  await me.press("Play on from here");
  await expect(entries).toHaveCount(1);
  await expect(one.locator(".purse b").first()).toHaveText("0");
  await press(one, /^Steal/);
  await expect(entries).toHaveCount(2);
  await press(one, /^Pass/);
  await expect(two.getByText("Your turn.")).toBeVisible();
  await me.press("Test");
  await expect(page.getByLabel("The match as a test")).toContainText("up to entry 3");
  await me.press("Save as a test");
  await me.sees("Saved as src/match-1.test.ts.");
  expect(passes(project, "npm test")).toMatch(/pass 7\b/);

  // An event is renamed, and the stored one is now unknown.
  const renamed = Date.now();
  for (const file of ["rules.ts", "state.ts", "scene.ts", "play.tsx"].map((name) =>
    join(project, "src", name),
  ))
    writeFileSync(
      file,
      readFileSync(file, "utf8").replaceAll('"stole"', '"took"').replace("Steal <kbd>", "Grab <kbd>"),
    );
  await expect(one.getByRole("button", { name: /^Grab/ })).toBeVisible();
  await me.sees("Entry 2 does not fit these rules.");
  console.log(`From an edit of the rules and the drawing to the screen: ${Date.now() - renamed} ms`);
  await me.press("Play its inputs again");
  await expect(one.locator(".purse b").first()).toHaveText(/[1-6]/);
  await expect(page.getByRole("alert")).toHaveCount(0);

  const seat = page.getByRole("region", { name: "Player 2" });
  await seat.getByRole("button", { name: "Drop link" }).click();
  await expect(two.getByText(/Reconnecting/)).toBeVisible();
  await press(two, /^Grab/);
  await seat.getByRole("combobox").selectOption("300");
  await seat.getByRole("button", { name: "Drop link" }).click();
  await expect(watcher.getByText(/^Player 2 rolled/)).toBeVisible();
  expect(await page.evaluate(() => window.isSameWindow)).toBe(true);
  me.errors = me.errors.filter((text) => !/\[vite\]/.test(text));

  const elsewhere = { headers: { "X-Forwarded-For": "192.0.2.1" } };
  expect((await call(dev.url, "GET", "dev/api/source", elsewhere)).status).toBe(404);
  expect((await call(dev.url, "GET", `@fs${encodeURI(project)}/src/rules.test.ts`)).status).toBe(403);
  await page.close();
  await dev.stop("SIGINT");
  writeFileSync(join(project, "src/rules.ts"), source);
  expect(shell(project, "node --test src/match-1.test.ts").status).toBe(1);
  const standing = await serving(scratch, project, "npx parea serve");
  for (const path of ["dev", "dev/api/source"])
    expect((await call(standing.url, "GET", path)).status).toBe(404);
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

test("the real-time template follows its guide, and is played in a browser to a verified replay", async ({
  scratch,
  player,
  fromTarball,
  made,
}) => {
  const folder = join(scratch.folder(), "paddles");
  run(fromTarball, "npx", "parea", "new", folder, "--template", "realtime", "--no-install");
  symlinkSync(join(made.folder, "node_modules"), join(folder, "node_modules"));
  passes(folder, "npm test");
  for (const block of blocksOf("docs/reference/realtime.md").slice(1)) {
    if (block.language === "sh") passes(folder, block.code);
    else if (block.file) applyBlock(folder, block);
  }

  const ada = await player("Ada");
  await ada.makeRoom((await serving(scratch, folder, "npm start")).url, "Paddles");
  await ada.page.getByLabel("Points to win").fill("2");
  await ada.press("Add a bot");
  await ada.press("Start");
  await ada.sees("You: 0");
  await ada.page.keyboard.down("ArrowUp");
  await expect(ada.page.locator(".paddle rect").first()).toHaveAttribute("y", /^0(?:$|\.0)/);
  await expect(ada.page.getByText("✓ Verified replay")).toBeVisible({ timeout: 90_000 });
});

test("the party template is played on a screen, by a phone, two bots and an audience", async ({
  scratch,
  player,
  fromTarball,
  made,
}) => {
  const folder = join(scratch.folder(), "quips");
  run(fromTarball, "npx", "parea", "new", folder, "--template", "party", "--no-install");
  symlinkSync(join(made.folder, "node_modules"), join(folder, "node_modules"));
  passes(folder, "npm test");

  const [tv, ada, bo] = [await player("Screen"), await player("Ada", "phone"), await player("Bo", "phone")];
  await tv.page.goto((await serving(scratch, folder, "npm start")).url);
  await tv.press("Play on a big screen");
  await tv.sees("Nobody is here yet.");
  const link = tv.page.url().replace("#screen", "");
  await ada.join(link);
  await ada.page.getByLabel("Rounds").fill("1");
  for (let i = 0; i < 2; i++) await ada.press("Add a bot");
  await bo.arrive(link);
  await bo.press("Just watch");
  await tv.press("Start");

  await ada.page.getByLabel("Your answer").fill("<b>Mine</b>");
  await ada.press("Send");
  await tv.sees("<b>Mine</b>");
  await bo.press("<b>Mine</b>");
  await expect(ada.button("<b>Mine</b>")).toBeDisabled();
  await ada.use(ada.page.locator(".answer:enabled").first());
  await tv.sees(/by Ada · \d votes? · 1 fan/);
  await ada.sees("Look at the screen!");
  await expect(ada.page.getByText("✓ Verified replay")).toBeVisible();
});
