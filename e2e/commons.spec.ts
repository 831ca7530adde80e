import { slowLink } from "../server/testing/slow-link.ts";
import { passesAxe } from "./support/axe.ts";
import { enterCommons, isIn, placeOf, pointAt, walk } from "./support/commons.ts";
import { expect, test } from "./support/test.ts";

const STILL = { reducedMotion: "reduce" };
const stageOf = ({ page }) => page.locator(".commons-stage");

/** The canvas as it is drawn for one room time. */
function pictureAt(player, time) {
  return stageOf(player).evaluate(
    ({ scene }, ms) =>
      new Promise((resolve) => {
        Object.defineProperty(scene, "roomTime", { configurable: true, value: ms });
        window.isPainted = true;
        scene.game.events.once("postrender", () => {
          delete scene.roomTime;
          window.isPainted = false;
          resolve(scene.game.canvas.toDataURL());
        });
      }),
    time,
  );
}

test("two friends share one dusk, see each other move, pass into the tavern and start a game at a table", async ({
  sharedHost: host,
  player,
}) => {
  const [ada, ben] = [await player("Ada"), await player("Ben")];
  await ada.page.goto(host.lanUrl);
  await ada.page.getByLabel("Your name").fill("Ada");
  await ada.press("Walk in");
  await isIn(ada, "Shore");
  await enterCommons(ben, host.lanUrl, "Shore");
  for (const who of [ada, ben]) await expect(who.page.getByText("2 players here")).toBeVisible();

  const clockOf = (who) => stageOf(who).evaluate(({ scene }) => Date.now() - scene.roomTime);
  await expect.poll(async () => Math.abs((await clockOf(ada)) - (await clockOf(ben)))).toBeLessThan(150);
  const [dusk, night] = [await pictureAt(ada, 30_000), await pictureAt(ada, 90_000)];
  expect([
    (await pictureAt(ben, 30_000)) === dusk,
    (await pictureAt(ben, 90_000)) === night,
    dusk === night,
  ]).toEqual([true, true, false]);

  await ben.say("<b>Ζωή</b> wasd");
  await expect(ada.page.locator(".bubble")).toHaveText("<b>Ζωή</b> wasd");
  expect(await placeOf(ben), "typing is not walking").toEqual(await placeOf(ben, "Ada"));

  // Beside the door is the tavern's wall.
  const [x, y] = await placeOf(ada);
  await pointAt(ada, x - 30, y + 21);
  await expect.poll(() => placeOf(ben, "Ada")).toEqual([x - 30, y]);
  await walk(ada, "ArrowUp", async () => {
    const heights = [];
    await expect
      .poll(
        async () =>
          heights.unshift((await placeOf(ben, "Ada"))[1]) > 2 && heights[0] < y && heights[0] === heights[2],
      )
      .toBe(true);
    expect(heights[0]).toBeGreaterThan(y - 60);
    expect(await placeOf(ada)).toEqual(await placeOf(ben, "Ada"));
  });

  await walk(ben, "w", () => isIn(ben, "Tavern"));
  await expect(ada.page.getByText("1 player here")).toBeVisible();
  await pointAt(ada, 392, 196);
  await isIn(ada, "Tavern");
  await expect(ben.page.getByText("2 players here")).toBeVisible();

  await pointAt(ada, 158, 195);
  await ada.isOnline();
  await expect(ben.page.getByRole("log")).toContainText("Ada sits down to Minesweeper.");
  await pointAt(ben, 158, 195);
  await ben.isOnline();
  expect(ben.page.url()).toBe(ada.page.url());
  await ada.press("Start");
  for (const who of [ada, ben]) await expect(who.page.locator(".room canvas")).toBeVisible();

  await ben.use(ben.page.getByRole("link", { name: "Back to the Commons" }));
  await isIn(ben, "Tavern");
  await expect(ben.button("Play Minesweeper"), "he is where he left").toBeVisible();
  await ben.use(ben.page.getByRole("link", { name: "Lobby" }));
  await expect(ben.button("Make a room for Quest")).toBeVisible();
});

test("with 150 ms of delay and jitter, a key moves the player in its own frame, and they end where the server says", async ({
  sharedHost: host,
  player,
  scratch,
}) => {
  const { port } = await slowLink(scratch, host.port, { delayMs: 150, jitterMs: 50 });
  const [ada, ben] = [await player("Ada", "phone", STILL), await player("Ben", "phone", STILL)];
  await enterCommons(ada, `http://lan.test:${port}/`, "Everything");
  await enterCommons(ben, host.lanUrl, "Everything");
  // One slow frame must not put the scene to sleep.
  await stageOf(ben).evaluate(
    ({ scene }) =>
      void scene.game.events.once("prerender", () => {
        for (const end = performance.now() + 700; performance.now() < end;);
      }),
  );
  await stageOf(ada).evaluate(({ scene }) => {
    const x = () => document.querySelector(".name-tag.own").style.getPropertyValue("--x");
    window.firstFrame = new Promise((resolve) => {
      addEventListener("keydown", () => {
        const before = x();
        scene.on("drawn", () => resolve(x() - before));
      });
    });
  });
  await walk(ada, "ArrowRight", async () => {
    expect(await ada.page.evaluate(() => window.firstFrame)).toBeGreaterThanOrEqual(2);
    await expect.poll(() => placeOf(ben, "Ada")).toEqual([57, 200]);
  });
  await walk(ada, "ArrowDown", () => expect.poll(async () => (await placeOf(ada))[1]).toBeGreaterThan(204));
  await expect.poll(async () => String(await placeOf(ben, "Ada")) === String(await placeOf(ada))).toBe(true);
});

test("on a phone: dialogs, looks, notices and a file that changes, with nothing for axe to find", async ({
  host,
  player,
  content,
}) => {
  const ada = await player("Ada", "phone", STILL);
  const { page } = ada;
  await enterCommons(ada, host.lanUrl, "Everything");
  await expect(page.getByRole("heading", { name: "Every kind of line" })).toBeVisible();
  await expect(page.locator(".commons-fault")).toContainText('"WEATHER:rain" is not a line that Parea knows');

  await pointAt(ada, 44, 184);
  const talk = page.getByRole("region", { name: "Conversation" });
  await expect(talk).toContainText("Κήπος <b>One: a/b #1age 3");
  await passesAxe(ada);
  await ada.press("Next");
  await expect(talk).toContainText("Two");
  await ada.press("Done");
  await expect(talk).toBeHidden();

  await ada.press("Help, looks and keys");
  await passesAxe(ada);
  const look = () => stageOf(ada).evaluate(({ scene }) => scene.listener.sprite.name);
  for (const [label, name] of [
    ["Look 2", "other"],
    ["Look 1", "hero"],
  ]) {
    await ada.press(label);
    await expect.poll(look).toBe(name);
  }
  await ada.press("Close");

  await pointAt(ada, 24, 220);
  await page.getByLabel("Island's name").fill("Ιθάκη");
  await ada.press("Set sail");
  await isIn(ada, "island-ιθάκη");
  await page.goto(`${host.lanUrl}commons?scene=Yard`);
  await isIn(ada, "Yard");
  content.write(
    "Scenes/Yard/config.txt",
    "W:100\nH:100\ntitle:Swept\nAS:hero/50/50/1\nPL:hero\nCBNR:leaderboards#0/0/99/99",
  );
  await expect(page.getByRole("heading", { name: "Swept" })).toBeVisible();
  await ada.press("Read the leaderboards");
  await expect(page.getByRole("dialog", { name: "Leaderboards" })).toBeVisible();
});

test("a key can be changed, and going in and out of the Commons leaves nothing behind", async ({
  sharedHost: host,
  player,
}) => {
  const ada = await player("Ada", "laptop", { viewport: { width: 640, height: 720 } });
  await ada.countResources();
  await enterCommons(ada, host.lanUrl, "Everything");
  await ada.press("Help, looks and keys");
  await ada.press(/^Walk right/);
  await ada.page.keyboard.press("l");
  await ada.page.keyboard.press("Escape");
  await walk(ada, "l", () => expect.poll(() => placeOf(ada)).toEqual([57, 200]));

  const after = async (visits) => {
    for (let i = 0; i < visits; i++) {
      await ada.use(ada.page.getByRole("link", { name: "Lobby" }));
      await ada.press("Walk in");
      await isIn(ada, "Everything");
    }
    await ada.use(ada.page.getByRole("link", { name: "Lobby" }));
    await expect(ada.button("Make a room for Quest")).toBeVisible();
    return ada.resources();
  };
  const first = await after(1);
  await ada.press("Walk in");
  const last = await after(8);
  expect(last.textures).toBe(first.textures);
  expect(last.listeners - first.listeners).toBeLessThan(8);
});
