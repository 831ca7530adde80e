// Playing Minesweeper through the page.
import { expect } from "@playwright/test";
import { drawn } from "./screen.ts";

/** Where the board's corner is on the page, and the side of a cell. */
export async function geometry({ page }) {
  const board = page.locator(".board");
  await expect(board).toHaveAttribute("style", /--unit/);
  await drawn(page);
  return board.evaluate((element) => {
    const { left, top } = element.getBoundingClientRect();
    const length = (name) => Number.parseFloat(element.style.getPropertyValue(name));
    return { left: left + length("--origin-x"), top: top + length("--origin-y"), unit: length("--unit") };
  });
}

export async function pointOf(player, x, y) {
  const { left, top, unit } = await geometry(player);
  return { x: left + (x + 0.5) * unit, y: top + (y + 0.5) * unit };
}

/** The board as the page gives it to a screen reader, a string a row. */
export async function rows({ page }) {
  const text = await page.locator(".board-text").textContent();
  return text.split("\n\n")[0].replaceAll(" ", "").split("\n");
}

export async function click(player, x, y, button = "left") {
  const at = await pointOf(player, x, y);
  await (player.isTouch
    ? player.page.touchscreen.tap(at.x, at.y)
    : player.page.mouse.click(at.x, at.y, { button }));
}

export function shows(player, x, y, face) {
  return expect.poll(async () => (await rows(player))[y][x]).toMatch(face);
}

export async function open(player, x, y) {
  await click(player, x, y);
  await shows(player, x, y, /[\d*]/);
}

export async function flag(player, x, y) {
  if (player.isTouch) return player.touch([[await pointOf(player, x, y)]], () => shows(player, x, y, /F/));
  await click(player, x, y, "right");
  await shows(player, x, y, /F/);
}

/** The players take turns to open every safe cell of a known board, up to `most` of them. */
export async function clear(players, board, most = Infinity) {
  let turns = 0;
  for (const [y, row] of board.entries()) {
    for (const [x, cell] of Array.from(row).entries()) {
      const player = players[turns % players.length];
      if (turns >= most || cell === "*" || (await rows(player))[y][x] !== ".") continue;
      await open(player, x, y);
      for (const other of players) await shows(other, x, y, /\d/);
      turns++;
    }
  }
}

export async function startWithBoard(leader, board, lives) {
  await leader.setUp("Your own board", { Board: board.join("\n") });
  if (lives) await leader.setUp("Lives and seed", { Lives: lives });
  await leader.press("Start");
  await geometry(leader);
}
