// The lobby and the room on a small phone, in the hands of somebody who taps twice, reloads and walks away.
import { solve } from "../server/testing/accounts.ts";
import { signUp } from "./support/accounts.ts";
import { passesAxe } from "./support/axe.ts";
import { flag, geometry, shows, startWithBoard } from "./support/board.ts";
import { expect, test } from "./support/test.ts";

const BOARD = ["......", ".*..*.", "......"];
const CALM = { reducedMotion: "reduce" };
test.use({ sparesDrawing: true });

test("a spectator has a name, chats, survives a reload and a lock, and answers to the leader", async ({
  sharedHost: host,
  player,
}) => {
  const [ada, sam] = [await player("Ada", "laptop", CALM), await player("Sam", "small")];
  sam.expectsNetworkErrors = true;
  await sam.arrive(await ada.makeRoom(host.lanUrl));
  await sam.press("Just watch");
  await sam.isOnline();
  await ada.page.getByLabel("Locked").check();
  await expect(ada.page.getByRole("img", { name: "The room is locked" })).toBeVisible();
  await sam.press("Players and chat");
  await sam.page.getByLabel("Message").fill("good lu");
  await sam.page.reload();
  await sam.sees("You are watching.");
  await sam.press("Players and chat");
  await expect(sam.page.getByLabel("Message")).toHaveValue("good lu");
  await sam.say("good luck");
  await ada.sees("Sam (watching) good luck");

  await ada.press("1 watching");
  await ada.press("Manage Sam");
  await ada.press("Mute");
  await expect(ada.page.getByRole("img", { name: "Muted" })).toBeVisible();
  await passesAxe(ada);
  await sam.say("still here");
  await sam.sees("The leader has muted you.");
  await expect(sam.page.getByLabel("Message")).toHaveValue("still here");
  await ada.page.getByLabel("Spectators can chat").click();
  await expect(sam.page.getByPlaceholder("Spectators' chat is off")).toBeDisabled();
  await ada.press("Manage Sam");
  await ada.press("Kick");
  await sam.sees("The leader removed you from this room.");
});

test("a line past the rate limit stays in the field, and read lines are not counted after a reload", async ({
  sharedHost: host,
  player,
}) => {
  const [ada, ben] = [await player("Ada"), await player("Ben", "small")];
  ada.expectsNetworkErrors = true;
  // Before the page loads, since a route takes a moment to catch the requests of one that is open.
  await ada.page.route("**/chat", async (route) => {
    const room = await ada.httpRoom(host);
    let reply;
    do reply = await room.post(0, "chat", { text: "la" });
    while (reply.status === 200);
    // The page gets this refusal. A request of its own could find that a second had just passed.
    await route.fulfill({ status: reply.status, json: reply.body });
  });
  await ben.join(await ada.makeRoom(host.lanUrl));
  await ada.say("one too many");
  await ada.sees("At most one chat line a second");
  await expect(ada.page.getByLabel("Message")).toHaveValue("one too many");

  await expect(ben.page.locator(".unread")).toBeVisible();
  await ben.press("Players and chat");
  await expect(ben.page.locator(".unread")).toBeHidden();
  await ben.page.reload();
  await expect(ben.page.locator(".chat-log")).toContainText("la");
  await expect(ben.page.locator(".unread")).toBeHidden();
});

test("Enter in a full room's name field joins the line, and a phone shows who is away", async ({
  sharedHost: host,
  player,
}) => {
  const [ada, cy] = [await player("Ada"), await player("Cy", "small")];
  const link = await ada.makeRoom(host.lanUrl);
  const room = await ada.httpRoom(host);
  await room.post(0, "settings", { config: { mode: "duel" } });
  await room.sit("Ben");
  await cy.arrive(link);
  await cy.sees("Every seat is taken.");
  await cy.page.keyboard.press("Enter");
  await ada.sees("In line: Cy");

  await expect(cy.page.locator(".gathered")).toHaveText(/^Ada\s*Ben\s*$/);
  await ada.page.close();
  await expect(cy.page.locator(".gathered")).toHaveText(/^Ada away\s*Ben\s*$/);
});

test("the widest name is cut short in a phone's waiting room", async ({ sharedHost: host, player }) => {
  const ada = await player("W".repeat(32), "small");
  await ada.makeRoom(host.lanUrl);
  const name = ada.page.locator(".gathered .seat-name");
  await expect(name).toBeVisible();
  const { x, width } = await name.boundingBox();
  expect(x + width).toBeLessThanOrEqual(ada.page.viewportSize().width);
});

test("a flag that is called safe is set, though the page is left before the host is back", async ({
  host,
  player,
}) => {
  const ada = await player("Ada", "small");
  ada.expectsNetworkErrors = true;
  const link = await ada.makeRoom(host.lanUrl);
  await startWithBoard(ada, BOARD);
  await host.stop("SIGKILL");
  await ada.sees("Your seat and moves are safe.");
  await ada.press("Hold flags");
  const { left, top, unit } = await geometry(ada);
  await ada.page.touchscreen.tap(left + 1.5 * unit, top + 1.5 * unit);
  await ada.page.goto("about:blank");
  await host.start();
  await ada.page.goto(link);
  await shows(ada, 1, 1, /F/);
});

test("what cannot be undone asks first, and a double tap does not answer", async ({
  sharedHost: host,
  player,
}) => {
  const ada = await player("Ada", "small");
  await ada.makeRoom(host.lanUrl);
  await ada.doubleTap(ada.button("Add a bot"));
  const room = await ada.httpRoom(host);
  await expect.poll(async () => (await room.report()).seats.length).toBe(2);
  await room.post(0, "seats/1/kick");
  await startWithBoard(ada, BOARD);
  await flag(ada, 1, 1);
  await ada.press("Players and chat");
  await ada.press("Room options");
  for (const [label, question] of [
    ["Give up this match and set up another", "Give up this match?"],
    ["Give up my seat", "Give up your seat?"],
  ]) {
    await ada.doubleTap(ada.button(label));
    await ada.sees(question);
    await ada.press("Cancel");
  }
  expect(await room.report(0)).toMatchObject({ phase: "playing", seats: [{ gone: false }] });
});

test("a guest's win is ranked on its end screen, and outlasts giving up the seat", async ({
  host,
  player,
}) => {
  const ada = await player("Ada", "small");
  ada.expectsNetworkErrors = true;
  await ada.makeRoom(host.lanUrl);
  const room = await ada.httpRoom(host);
  await room.post(0, "settings", { config: { level: "beginner", noGuess: true } });
  await ada.press("Start");
  await geometry(ada);
  await solve(room);
  await expect(ada.page.getByText(/^Ranked #1 of 1 on Beginner, no guessing, solo/)).toBeInViewport({
    ratio: 1,
  });
  await ada.sees("Play again");
  await ada.press("Players and chat");
  await ada.press("Room options");
  await ada.confirm("Give up my seat", "Give it up");

  await signUp(ada, "Ada");
  await ada.press("Profile");
  await ada.sees(/#1 of 1 on Beginner/);
  await ada.press("Close");
  await ada.press("Account: Ada");
  await ada.press("Sign out");
  await ada.sees("Signed out.");
  await signUp(ada, "Bo");
  await expect(ada.page.getByLabel("Your name")).toHaveValue("Bo");
  await ada.press("Profile");
  await ada.sees("Finish a match, and it shows here");
});

test("a file waits for the name, and what is wrong with one is in view", async ({
  sharedHost: host,
  player,
}) => {
  const ada = await player("Ada", "small");
  ada.expectsNetworkErrors = true;
  await ada.page.goto(host.lanUrl);
  await ada.sees("Minesweeper");
  await ada.drop({ "maple-board.txt": BOARD.join("\n") });
  await ada.page.getByLabel("Your name").fill("Ada");
  await ada.press("Open in Minesweeper");
  await ada.isOnline();
  await expect(ada.page.locator(".setup")).toContainText("Given board: 6×3");
  await ada.drop({ "other.txt": "*..\n..." });
  await expect(ada.page.locator(".setup")).toContainText("Given board: 3×2");

  await ada.page.goto(host.lanUrl);
  await ada.sees("Your games");
  await expect(ada.button("Make a room for Minesweeper")).toBeVisible();
  await ada.page.getByText("Leaderboards", { exact: true }).scrollIntoViewIfNeeded();
  await ada.drop({ "a.txt": "*.", "b.txt": ".*" });
  await ada.sees("Bring one board file at a time.");
});

test("a refused choice is taken back, in a player's words, and Start says who is missing", async ({
  sharedHost: host,
  player,
}) => {
  const ada = await player("Ada", "small");
  ada.expectsNetworkErrors = true;
  await ada.makeRoom(host.lanUrl);
  const mode = (name) => ada.page.getByRole("radio", { name });
  await ada.use(mode(/^race/));
  await ada.sees("This needs 2 players: 1 more must join.");
  await expect(ada.button("Start")).toBeDisabled();

  const room = await ada.httpRoom(host);
  for (const name of ["Ben", "Cy"]) await room.sit(name);
  await ada.use(mode(/^duel/));
  await ada.sees("That has 2 seats, and 3 players are here.");
  await expect(mode(/^race/)).toBeChecked();
  await ada.setUp("Custom size", { Width: 300, Height: 9, Mines: 60 });
  await ada.press("Start");
  await ada.sees("Width must be at most 256");
});

test("a second upload adds to a pack, a bad one changes nothing, and all of it is told", async ({
  sharedHost: host,
  player,
}) => {
  const ada = await player("Ada", "small");
  ada.expectsNetworkErrors = true;
  await ada.arrive(host.lanUrl);
  await ada.sees("Minesweeper");
  await ada.drop({ "weapons.txt": "Axe 10 1 20 1" });
  await ada.isOnline();
  await ada.page.reload();
  await ada.button("Start").scrollIntoViewIfNeeded();
  await ada.drop({ "map.txt": "m c c" });
  await ada.sees("the pack's map.txt is not used");
  await ada.drop({ "armors.txt": "Vest cheap" });
  await ada.sees(/^Not saved\. Pack: armors\.txt/);
  await ada.use(ada.page.getByRole("radio", { name: /^classic/ }));
  await expect(ada.page.locator(".setup")).toContainText("Classic: Uploaded pack");
  await ada.sees("Taken from the upload: map.txt, weapons.txt.");
});

test("a mistyped address gets a page, and an old browser is told that it is", async ({
  sharedHost: host,
  player,
}) => {
  const ada = await player("Ada", "small");
  ada.expectsNetworkErrors = true;
  await ada.page.goto(`${host.lanUrl}m/%`);
  await ada.sees("Cannot enter the room");
  await ada.page.goto(`${host.lanUrl}no/such/page`);
  await ada.sees("No such page");

  await ada.page.addInitScript(() => delete Array.prototype.toSorted);
  await ada.page.goto(host.lanUrl);
  await ada.sees("This browser is too old for Parea. It needs Safari 16.4");
});
