import { HttpRoom } from "../server/testing/http.ts";
import { Random } from "../shared/core/random.ts";
import { quest } from "../shared/games/quest/game.ts";
import { pointOf, rows } from "./support/board.ts";
import { colourAt } from "./support/pixels.ts";
import { story } from "./support/quest.ts";
import { expect, test } from "./support/test.ts";

const slider = ({ page }) => page.getByRole("slider", { name: "Move" });
const seek = (viewer, position) => slider(viewer).fill(String(position));

async function watch(host, viewer, room) {
  await viewer.page.goto(`${host.lanUrl}r/${(await room.report()).match}`);
}

test("a Minesweeper replay plays, pauses, seeks both ways, and has a link to share", async ({
  sharedHost: host,
  player,
}) => {
  const room = await HttpRoom.make(host.url, { config: { board: "*...\n....\n...*\n...." } });
  const ada = await player("Ada", "laptop", { isPainted: true });
  for (const [x, y] of [
    [0, 3],
    [3, 0],
    [3, 3],
  ])
    await room.act(0, { type: "open", x, y });
  await ada.page.clock.install();
  await watch(host, ada, room);
  const colour = async () => colourAt(ada, await pointOf(ada, 3, 0));

  await seek(ada, 3);
  expect(await rows(ada)).toEqual([".100", "1111", "001.", "001."]);
  await expect.poll(colour).toBe("sand");
  await seek(ada, 2);
  expect(await rows(ada)).toEqual(["....", "111.", "001.", "001."]);
  await expect.poll(colour).toBe("grass");

  // The moves were made within a moment, so the page's clock has to stand still for the pause to come in time.
  await ada.page.clock.pauseAt(Date.now() + 60_000);
  await ada.page.getByLabel("Speed").selectOption("0.5×");
  await ada.press("Play");
  await ada.press("Pause");
  await ada.page.clock.fastForward(10_000);
  await expect(slider(ada)).toHaveValue("2");
  await ada.page.clock.resume();
  await ada.page.getByLabel("Speed").selectOption("8×");
  await ada.press("Play");
  await expect(ada.page.getByText("Board cleared!")).toBeVisible();
  await expect(ada.page.locator(".verdict")).toHaveAttribute("data-status", "verified");

  await ada.press("Share the replay");
  await expect(ada.page.getByLabel("Replay link")).toHaveValue(ada.page.url());
});

test("a Quest replay seeks into a battle, back to the map and on to the end, on a phone", async ({
  sharedHost: host,
  player,
}) => {
  const room = await HttpRoom.make(host.url, { game: "quest", config: { seed: "replay" } });
  const random = new Random(new Uint8Array(32), "player");
  const marks = {};
  for (let { view } = await room.report(); view.tally.victories + view.tally.defeats < 1;) {
    const { body } = await room.act(
      0,
      quest.bot({ ...view, seats: [{ seat: 0, bot: true }] }, 0, "strong", random),
    );
    ({ view } = await room.report());
    marks[view.stage] ??= body.seq;
  }
  await room.act(0, { type: "quit" });
  const ada = await player("Ada", "phone");
  await watch(host, ada, room);
  const scene = ada.page.locator(".scene");

  await seek(ada, marks.battle);
  await expect(scene).toHaveAttribute("data-scene", "battle");
  await expect(ada.page.locator(".fighter .bar").first()).toBeVisible();
  await seek(ada, marks.travel);
  await expect(scene).toHaveAttribute("data-scene", "road");
  await expect(story(ada)).not.toContainText("Battle!");
  await ada.press("Play");
  await expect(story(ada)).toContainText(/Victory|Defeat/);
  await expect(ada.page.getByText("The quest is over", { exact: true })).toBeVisible();
  await expect(ada.page.locator(".verdict")).toHaveAttribute("data-status", "verified");
});
