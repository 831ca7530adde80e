// `npm run pictures` plays real games and saves the pictures that the docs show. More go to test-results/.
import { click, flag, geometry, open, pointOf, rows, startWithBoard } from "./support/board.ts";
import { expect, test } from "./support/test.ts";

const BOARD = [
  "..*...*....*...*....",
  "*....*....*.......*.",
  "..*.......*...*.....",
  "....*...........*..*",
  ".*..............*...",
  "...*.........*......",
  "*..*.........*...*..",
  ".....*..........*..*",
  "..*...*...*.........",
  ".*......*...*..*..*.",
  "....*.*....*.....*..",
  "*........*....*.....",
];

const shoot = ({ page }, path) =>
  page.screenshot({ path: path.includes("/") ? path : `test-results/pictures/${path}.png` });

test("Minesweeper", async ({ host, player }) => {
  const [zoe, nikos, mira] = [await player("Ζωή"), await player("Nikos", "phone"), await player("Mira")];
  const link = await zoe.makeRoom(host.lanUrl);
  await nikos.page.goto(link);
  await expect(nikos.button("Join the game")).toBeVisible();
  await shoot(nikos, "phone-join");
  await nikos.join();
  await mira.join(link);
  await shoot(zoe, "laptop-waiting");
  await shoot(nikos, "phone-waiting");

  await startWithBoard(zoe, BOARD);
  await nikos.press("Show the whole board");
  await open(zoe, 8, 5);
  for (const [who, cells] of [
    [
      zoe,
      [
        [4, 3],
        [3, 5],
        [3, 6],
        [5, 1],
        [5, 7],
      ],
    ],
    [
      nikos,
      [
        [10, 2],
        [10, 1],
        [14, 2],
        [6, 8],
      ],
    ],
    [
      mira,
      [
        [13, 5],
        [13, 6],
        [10, 8],
        [8, 9],
      ],
    ],
  ]) {
    for (const [x, y] of cells) await flag(who, x, y);
  }
  for (const [who, x, y] of [
    [mira, 14, 7],
    [mira, 14, 4],
    [mira, 15, 5],
    [nikos, 8, 1],
    [nikos, 12, 2],
    [zoe, 3, 4],
    [zoe, 4, 7],
  ]) {
    if ((await rows(who))[y][x] === ".") await open(who, x, y);
  }
  await mira.say("I'll take the right side");
  await zoe.say("careful, that corner looks like a 50/50");
  await open(mira, 16, 7);
  await mira.say("…oops. Sorry!");
  await expect(zoe.page.locator(".notices p")).toBeHidden();
  await click(nikos, 13, 1);
  const at = await pointOf(mira, 15, 8);
  await mira.page.mouse.move(at.x, at.y);
  const own = await pointOf(zoe, 2, 5);
  await zoe.page.mouse.move(own.x, own.y);
  await shoot(zoe, "docs/pictures/minesweeper.png");
  await nikos.page.reload();
  await geometry(nikos);
  await shoot(nikos, "phone-playing");
  await nikos.press("Players and chat");
  await expect(nikos.page.getByLabel("Message")).toBeInViewport({ ratio: 1 });
  await shoot(nikos, "phone-chat");
  await nikos.press("Players and chat");

  for (const [y, row] of BOARD.entries()) {
    for (const [x, cell] of Array.from(row).entries()) {
      if (cell !== "*") await [zoe, nikos, mira][(x + y) % 3].actOverHttp(host, { type: "open", x, y });
    }
  }
  await expect(zoe.page.getByText("Board cleared!")).toBeVisible();
  await geometry(zoe);
  await shoot(zoe, "laptop-won");
  await shoot(nikos, "phone-won");
  for (const who of [zoe, nikos]) {
    await who.page.goto(host.lanUrl);
    await expect(who.button("Make a room for Minesweeper")).toBeVisible();
    await shoot(who, who.isTouch ? "phone-lobby" : "laptop-lobby");
  }
});
