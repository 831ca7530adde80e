import { geometry, open, startWithBoard } from "./support/board.ts";
import { expect, test } from "./support/test.ts";

/** No zeros, so each open uncovers one cell. */
const BOARD = Array.from({ length: 12 }, (_, y) => (y % 3 === 1 ? ".*.".repeat(4) : ".".repeat(12)));

test("entering and leaving a game 50 times grows no listeners or textures", async ({ host, player }) => {
  const ada = await player("Ada", "laptop", { viewport: { width: 640, height: 480 } });
  await ada.countResources();
  await ada.makeRoom(host.lanUrl);
  await startWithBoard(ada, BOARD);
  const leaveAndReturn = async (times) => {
    for (let i = 0; i < times; i++) {
      await ada.page.getByRole("link", { name: "Back to the lobby" }).click();
      await ada.page.getByRole("region", { name: "Your games" }).getByRole("link").click();
      await geometry(ada);
    }
    return ada.resources();
  };
  const early = await leaveAndReturn(3);
  const late = await leaveAndReturn(47);
  expect(late.textures).toBe(early.textures);
  // One left behind on each visit would make 47. A socket that is still closing accounts for a few.
  expect(late.listeners - early.listeners).toBeLessThan(10);
  expect(late.nodes - early.nodes).toBeLessThan(47);
  await open(ada, 11, 11);
});
