import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { passesAxe } from "./support/axe.ts";
import { click, geometry, open, rows, shows, startWithBoard } from "./support/board.ts";
import { expect, test } from "./support/test.ts";

const BOARD = ["*..", "...", "..*"];

test("names and chat stay text", async ({ host, player }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const [ada, ben] = [await player(markup), await player("__proto__")];
  const link = await ada.makeRoom(host.lanUrl);
  await ada.page.getByLabel("Public").check();
  await ben.page.goto(host.lanUrl);
  await ben.page.getByRole("link", { name: `Led by ${markup}` }).click();
  await expect(ben.page).toHaveURL(link);
  await ben.join();
  await ben.say("<script>alert(1)</script> 👨‍👩‍👧‍👦 =1+1");
  await expect(ada.page.getByRole("log")).toHaveText("__proto__ <script>alert(1)</script> 👨‍👩‍👧‍👦 =1+1");
  await expect(ben.page.getByRole("list", { name: "Seats" })).toContainText(markup);
  for (const { page } of [ada, ben]) await expect(page.locator("#app img, #app script")).toHaveCount(0);
});

test("the leader mutes, kicks, locks and hands a lost seat back", async ({ sharedHost: host, player }) => {
  const [ada, ben] = [await player("Ada"), await player("Ben")];
  ben.expectsNetworkErrors = true;
  const link = await ada.makeRoom(host.lanUrl);
  await ben.join(link);
  const manage = async (choice) => {
    await ada.press("Manage Ben");
    await ada.press(choice);
  };

  await manage("Mute");
  await expect(ben.page.getByPlaceholder("The leader has muted you")).toBeDisabled();
  await manage("Kick");
  await expect(ben.page.getByText("The leader removed you from this room.")).toBeVisible();
  await ada.page.getByLabel("Locked").check();
  await expect(ada.page.getByRole("img", { name: "The room is locked" })).toBeVisible();
  await ben.press("Try again");
  await expect(ben.page.getByText("The leader has locked this room.")).toBeVisible();
  await ada.page.getByRole("checkbox", { name: "Locked" }).uncheck();
  await expect(ada.page.getByRole("img", { name: "The room is locked" })).toBeHidden();
  await ben.press("Try again");
  await ben.join();

  await ben.page.close();
  await manage("Hand this seat back with a new QR code");
  const newPhone = await player("", "phone");
  await newPhone.page.goto(await ada.page.getByRole("dialog").getByLabel("Invite link").inputValue());
  await newPhone.press("Play as Ben");
  await newPhone.isOnline();
  await expect(newPhone.page).toHaveURL(link);
});

test("a spectator sees the play, cannot move, and can take a seat", async ({ sharedHost: host, player }) => {
  const [ada, ben] = [await player("Ada"), await player("Ben")];
  await ben.page.goto(await ada.makeRoom(host.lanUrl));
  await ben.press("Just watch");
  await expect(ada.page.getByText("1 watching")).toBeVisible();
  await startWithBoard(ada, BOARD);
  await click(ben, 0, 1);
  await open(ada, 1, 0);
  await shows(ben, 1, 0, /1/);
  expect(await rows(ben)).toEqual([".1.", "...", "..."]);
  await ben.press("Take a seat");
  await ben.join();
  await open(ben, 0, 1);
});

test("bad settings are explained, and hold the start back", async ({ sharedHost: host, player }) => {
  const ada = await player("Ada");
  ada.expectsNetworkErrors = true;
  await ada.makeRoom(host.lanUrl);
  await ada.setUp("Custom size", { Width: 5, Height: 5, Mines: 25 });
  await ada.press("Start");
  await expect(ada.page.getByRole("alert")).toHaveText(
    "Not saved. 5×5 has room for at most 24 mines, as one cell must be safe.",
  );
  await ada.page.getByRole("radio", { name: /easy/i }).check();
  await expect(ada.page.getByRole("alert")).toBeHidden();
  await ada.press("Start");
  await geometry(ada);
  expect(await rows(ada)).toEqual(Array(6).fill("......"));
});

/** A proxy that serves the host under /games/, and takes that off each request. */
async function underGames(scratch, port) {
  const strip = (url) => url.replace(/^\/games\//, "/");
  const sockets = [];
  const proxy = createServer((incoming, outgoing) => {
    if (!incoming.url.startsWith("/games/")) return void outgoing.writeHead(404).end();
    const options = {
      host: "127.0.0.1",
      port,
      path: strip(incoming.url),
      method: incoming.method,
      headers: incoming.headers,
    };
    const forwarded = request(options, (reply) =>
      reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
    );
    incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
  });
  proxy.on("connection", (socket) => sockets.push(socket.on("error", () => {})));
  proxy.on("upgrade", ({ url, headers }, near) => {
    if (!url.startsWith("/games/")) return void near.destroy();
    const far = connect(port, "127.0.0.1").on("error", () => near.destroy());
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${String(value)}\r\n`);
    far.write(`GET ${strip(url)} HTTP/1.1\r\n${lines.join("")}\r\n`);
    sockets.push(far);
    near.pipe(far).pipe(near);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  scratch.defer(() => {
    proxy.close();
    for (const socket of sockets) socket.destroy();
  });
  return `http://lan.test:${proxy.address().port}/games/`;
}

test("behind a proxy under /games/ everything works, copying the link too", async ({
  sharedHost: host,
  player,
  scratch,
}) => {
  const url = await underGames(scratch, host.port);
  const [ada, ben] = [await player("Ada"), await player("Ben", "phone")];
  const link = await ada.makeRoom(url);
  expect(link).toMatch(new RegExp(`^${url}m/\\w{8}$`));
  await ada.press("Copy");
  await expect(ada.page.getByText("Link copied.")).toBeVisible();
  await ada.page.getByLabel("Message").press("ControlOrMeta+v");
  await expect(ada.page.getByLabel("Message")).toHaveValue(link);

  await ben.join(link);
  await startWithBoard(ada, BOARD);
  await open(ben, 1, 0);
  await ben.page.getByRole("link", { name: "Back to the lobby" }).tap();
  await expect(ben.page).toHaveURL(url);
});

test("axe finds nothing in the lobby, the waiting room, the game or its end", async ({
  sharedHost: host,
  player,
}) => {
  const ada = await player("Ada", "laptop", { reducedMotion: "reduce" });
  await ada.page.goto(host.lanUrl);
  await expect(ada.button("Make a room for Minesweeper")).toBeVisible();
  await passesAxe(ada);
  await ada.page.getByLabel("Your name").fill("Ada");
  await ada.press("Make a room for Minesweeper");
  await expect(ada.page.getByLabel("Invite link")).toBeVisible();
  await passesAxe(ada);
  await startWithBoard(ada, BOARD);
  await passesAxe(ada);
  await open(ada, 0, 0);
  await expect(ada.page.getByText("Out of lives")).toBeVisible();
  await passesAxe(ada);
});

test("a leader on a phone sees the settings, Add a bot and Start without scrolling", async ({
  host,
  player,
}) => {
  const ada = await player("Ada", "phone");
  await ada.makeRoom(host.url, "Quest");
  await expect(ada.page.getByRole("heading", { name: "Set up the match" })).toBeInViewport();
  for (const name of ["Add a bot", "Start"]) await expect(ada.button(name)).toBeInViewport({ ratio: 1 });
});
