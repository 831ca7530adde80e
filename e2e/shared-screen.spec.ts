import { isUnderWay, pictureOf, stickOf } from "./support/lanterns.ts";
import { expect, test } from "./support/test.ts";

const PAD = { a: 0, b: 1, back: 8, start: 9 };

function standInGamepads() {
  window.pads = [0, 1, 2].map((index) => ({
    index,
    axes: [0, 0],
    buttons: Array.from({ length: 16 }, () => ({ pressed: false })),
  }));
  navigator.getGamepads = () => window.pads;
}

const press = ({ page }, pad, button) =>
  page.evaluate(
    async (which) => {
      for (const pressed of [true, false]) {
        window.pads[which.pad].buttons[which.button].pressed = pressed;
        for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
      }
    },
    { pad, button },
  );

test("gamepads and a phone play Lanterns by a shared screen, which then shows Minesweeper without the gamepads", async ({
  sharedHost: host,
  player,
}) => {
  const [tv, ada] = [await player("Screen"), await player("Ada", "phone")];
  await tv.page.addInitScript(standInGamepads);
  await tv.page.goto(host.lanUrl);
  await tv.press(/big screen/);
  await tv.press(/^Lanterns/);
  await tv.sees("With a gamepad, press A to play.");
  const gathered = tv.page.locator(".gathered .guest");
  for (const pad of [0, 1, 2]) {
    await press(tv, pad, PAD.a);
    await expect(gathered).toHaveCount(pad + 1);
  }
  await ada.join(tv.page.url().split("#")[0]);
  await expect(ada.button("Add a bot"), "the first person leads").toBeVisible();
  await press(tv, 2, PAD.back);
  await expect(gathered).toHaveText(["Pad 1", "Pad 2", "Ada"]);
  await expect(ada.page.locator(".gathered .seat-name")).toHaveText(["Pad 1", "Pad 2", "Ada"]);
  await ada.setUp("More", { Minutes: 2 });
  await expect(tv.page.locator("main"), "what is typed is saved for a start from the screen").toContainText(
    /2 min/,
  );
  await press(tv, 1, PAD.start);
  await expect(ada.page.locator(".night-self")).toContainText("Ada0 points");
  await expect(ada.page.locator("canvas")).toHaveCount(0);
  await tv.page.reload();
  await isUnderWay(tv);

  const bearers = async () => (await pictureOf(tv)).bearers;
  const stood = await bearers();
  const toMiddle = ({ x }) => Math.sign(240 - x);
  await tv.page.evaluate((x) => (window.pads[1].axes = [x, 0]), toMiddle(stood[1]));
  const push = await stickOf(ada);
  await push({ x: toMiddle(stood[2]), y: 0 });
  const haveMoved = async () => (await bearers()).map(({ x }, i) => x !== stood[i].x);
  await expect.poll(haveMoved).toEqual([false, true, true]);
  await push(null);
  await press(tv, 0, PAD.b);
  await expect.poll(bearers).toMatchObject([null, { state: "open" }, { state: "open" }]);

  const room = await ada.httpRoom(host, 3);
  await room.post(3, "rematch", { abandon: true, game: "mines" });
  await expect(gathered).toHaveText(["Ada"]);
  await tv.press("Start");
  await tv.sees("Open any cell on your phone.");
  await ada.actOverHttp(host, { type: "open", x: 0, y: 0 });
  await expect(tv.page.getByRole("list", { name: "Cells opened" })).toHaveText(/^Ada[1-9]\d* cell/);

  await tv.page.goto(host.lanUrl);
  await tv.page.getByRole("link", { name: /Show room .* again/ }).click();
  await expect(tv.page.getByRole("list", { name: "Cells opened" })).toBeVisible();
});
