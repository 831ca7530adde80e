import { HttpRoom } from "../server/testing/http.ts";
import { passesAxe } from "./support/axe.ts";
import { expect, test } from "./support/test.ts";

test("a duel's end tells the change in rating, and the profile plots it", async ({
  sharedHost: host,
  player,
}) => {
  const ada = await player("Ada", "phone", { reducedMotion: "reduce" });
  const room = await HttpRoom.make(host.url, { config: { mode: "duel" }, names: ["Rated Bo"], start: false });
  await ada.join(`${host.lanUrl}m/${room.code}`);
  await room.post(0, "start");
  await room.post(0, "leave");
  await expect(ada.page.locator(".standing")).toHaveText("Rating 1079, up 79.");

  await ada.page.goto(host.lanUrl);
  await ada.press("Profile");
  await expect(
    ada.page.getByRole("figure", { name: /^Minesweeper rating/ }).getByRole("img"),
  ).toHaveAccessibleName(/^From 1000 to 1079 in 1 match /);
  await passesAxe(ada);
});
