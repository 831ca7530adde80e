import { HttpRoom } from "../server/testing/http.ts";
import { PASSWORD } from "../server/testing/accounts.ts";
import { submit } from "./support/accounts.ts";
import { passesAxe } from "./support/axe.ts";
import { open, rows, shows, startWithBoard } from "./support/board.ts";
import { makeHero } from "./support/quest.ts";
import { expect, test } from "./support/test.ts";

const CALM = { reducedMotion: "reduce" };

test("a guest's game joins a new account, and goes on on a phone", async ({ sharedHost: host, player }) => {
  const [laptop, phone] = [await player("Ada", "laptop", CALM), await player("", "phone", CALM)];
  await laptop.makeRoom(host.lanUrl);
  await startWithBoard(laptop, ["......", ".*..*.", "......"]);
  await open(laptop, 0, 0);
  await laptop.use(laptop.page.getByRole("link", { name: "Back to the lobby" }));
  await laptop.press("Sign in");
  await laptop.press("I am new here");
  await passesAxe(laptop);
  await submit(laptop, "Make an account", { Password: PASSWORD });
  await expect(laptop.button("Account: Ada")).toBeVisible();
  const ownGame = (who) => who.page.getByRole("region", { name: "Your games" }).getByRole("link");
  await laptop.use(ownGame(laptop));
  await laptop.isOnline();

  await phone.page.goto(host.lanUrl);
  await phone.press("Sign in");
  phone.expectsNetworkErrors = laptop.expectsNetworkErrors = true;
  await submit(phone, "Sign in", { "Account name": "ada", Password: "a slip" });
  await expect(phone.page.getByRole("alert")).toHaveText("That name and password do not go together.");
  await passesAxe(phone);
  await submit(phone, "Sign in", { Password: PASSWORD });
  await expect(phone.page.getByLabel("Your name")).toHaveValue("Ada");
  await phone.use(ownGame(phone));
  await shows(phone, 0, 0, /1/);
  await open(phone, 1, 0);
  await laptop.press("Play here instead");
  await expect.poll(() => rows(laptop)).toEqual(["11....", "......", "......"]);

  await laptop.page.goto(host.lanUrl);
  await laptop.press("Account: Ada");
  await laptop.press("Change password");
  await submit(laptop, "Change password", { "Current password": PASSWORD, "New password": "battery staple" });
  await expect(laptop.page.getByText("Your password is changed")).toBeVisible();
  await phone.page.goto(host.lanUrl);
  await expect(phone.page.getByText("You have been signed out.")).toBeVisible();
  await expect(ownGame(phone)).toHaveCount(0);

  await laptop.press("Account: Ada");
  await expect(laptop.button("Sign out")).toBeVisible();
  await passesAxe(laptop);
  await laptop.press("Sign out");
  await expect(ownGame(laptop)).toHaveCount(0);
  await expect(laptop.page.getByLabel("Your name")).toHaveValue("");
  await laptop.press("Sign in");
  await submit(laptop, "Sign in", { "Account name": "Ada", Password: "battery staple" });
  await expect(ownGame(laptop)).toHaveCount(1);
  await laptop.press("Account: Ada");
  await laptop.press("Delete account");
  await submit(laptop, "Delete for good", { Password: "battery staple" });
  await expect(laptop.page.getByText("Your account is deleted.")).toBeVisible();
});

test("somebody who finds no company meets a bot in the arena", async ({ sharedHost: host, player }) => {
  const ada = await player("Ada", "phone", CALM);
  await ada.arrive(host.lanUrl);
  await ada.press("Quick match for Quest");
  await ada.press("Play with a bot");
  await makeHero(ada, "Warrior");
  await ada.sees("Hero 2");
  await makeHero(ada, "Sorcerer");
  const room = new HttpRoom(host.url, (await ada.keptSeat()).code);
  await expect.poll(async () => (await room.report()).view.arena.ready).toEqual([1]);
});
