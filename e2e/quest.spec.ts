import { HttpRoom } from "../server/testing/http.ts";
import { isOnMarket } from "../shared/games/quest/party.ts";
import {
  chooseTarget,
  fightOn,
  hurryBattle,
  hurryOn,
  makeHero,
  musterParty,
  playUntil,
  pressIfShown,
  sceneOf,
  story,
  uploadPack,
} from "./support/quest.ts";
import { expect, test } from "./support/test.ts";

test("two players and a bot shop, fight through a reload and a restart, and gain a level", async ({
  sharedHost: host,
  player,
}) => {
  const [ada, ben] = [await player("Ada"), await player("Ben", "phone", { reducedMotion: "reduce" })];
  ada.expectsNetworkErrors = ben.expectsNetworkErrors = true;
  const link = await ada.makeRoom(host.lanUrl, "Quest");
  const room = new HttpRoom(host.url, link.split("/").at(-1));
  const party = async () => (await room.report()).view;
  await ben.join(link);
  await ada.press("Add a bot");
  await ada.page.getByRole("radio", { name: /classic/i }).check();
  // One victory short of a level, too sturdy to lose, and against monsters that last for some rounds.
  const rules = "hero_experience 175\nhero_health 500\nhero_mana 500\nmonster_health 250\nmonster_dodge 0";
  await uploadPack(ada, {
    "rules.txt": rules,
    "map.txt": "m c c",
    "weapons.txt": "Olive_Cudgel 35 1 11 1\nBoar_Spear 65 1 19 2",
    "spells.txt": "Kindle 50 1 19 26 0.3 fire",
  });
  await musterParty(ada, ben);

  await test.step("they buy and equip", async () => {
    await ada.press(/^Buy Olive Cudgel/);
    await expect(story(ben)).toContainText("Ada equips Olive Cudgel.");
    await expect(ada.page.getByRole("listitem").filter({ hasText: "Boar Spear" })).toContainText(
      "Weapon damage 11 → 19",
    );
    await ada.button(/^Buy Boar Spear/).dblclick();
    await ada.press("Equip Boar Spear");
    await ben.press("Spells");
    await ben.press(/^Buy Kindle/);
    for (const friend of [ada, ben]) await friend.press("Done");
    await expect(ada.page.getByText("Still shopping")).toBeHidden();
    expect((await party()).heroes).toMatchObject([{ rubles: 0 }, { rubles: 50 }, { class: "paladin" }]);
  });

  let steps = 0;
  await playUntil(
    async () => (await party()).battle !== null,
    async () => {
      const { tally, at } = await party();
      if (tally.steps === steps && (await pressIfShown(ada, at.x < 2 ? "Move right" : "Move left"))) steps++;
    },
  );

  await test.step("Ben casts, and reloads in mid-round", async () => {
    await ben.press(/^Kindle/);
    await ben.use(ben.button(/^Kindle on/).first());
    await expect(ada.page.locator(".hero-card", { hasText: "Ben" })).toContainText("Kindle on");
    await ben.page.reload();
    await expect(ben.page.locator(".hero-card", { hasText: "Ben" })).toContainText("Kindle on");
    await ada
      .button(/^Attack /)
      .first()
      .click();
    await expect(story(ben)).toContainText(/Ben casts Kindle on the \w+ for \d+/);
    await expect(ada.page.locator(".weakened img[alt=fire]").first()).toBeVisible();
  });

  await test.step("the host is killed in mid-battle", async () => {
    await expect(ada.page.getByRole("heading", { name: "Round 2" })).toBeVisible();
    await chooseTarget(ada);
    await host.stop("SIGKILL");
    await host.start();
  });

  await fightOn([ada, ben], async () => (await party()).battle?.rounds !== 2);
  await hurryBattle(host, room, [ada, ben]);
  await fightOn([ada, ben], async () => (await sceneOf(ada)) === "map" && (await sceneOf(ben)) === "map");
  for (const friend of [ada, ben]) await expect(story(friend)).toContainText("Ben reaches level 2!");
  const { heroes, tally } = await party();
  expect([tally.victories, ...heroes.map((hero) => hero.level)]).toEqual([1, 2, 2, 2]);
  expect(heroes[2].owned).not.toEqual([]);

  await test.step("the quest waits in the lobby's list", async () => {
    await ben.page.goto(host.lanUrl);
    await ben.page.getByRole("link", { name: /Quest · Classic/ }).tap();
    await ben.use(ben.page.locator(".hero-card", { hasText: "Ben" }));
    await expect(ben.page.getByRole("list", { name: "Inventory" })).toContainText("Kindle");
  });
});

test("a campaign is played through its three regions to the ending", async ({ sharedHost: host, player }) => {
  const rules = "fists 500\nhero_health 900\nmonster_dodge 0\nboss_health 3000";
  const config = { seed: "three regions", pack: { files: { "rules.txt": rules } } };
  const room = await HttpRoom.make(host.url, { game: "quest", config, names: [], start: false });
  const ada = await player("Ada", "laptop", { reducedMotion: "reduce" });
  const { page } = ada;
  await ada.join(`${host.lanUrl}m/${room.code}`);
  room.tokens[0] = (await ada.keptSeat()).token;
  await ada.press("Start");
  await makeHero(ada, "Paladin");
  await ada.press("Set out");
  await ada.press("Done");
  const comesTo = (locator) =>
    playUntil(
      () => locator.isVisible(),
      () => pressIfShown(ada, "Skip ahead"),
    );

  for (const [region, name] of ["The Olive Hills", "The Reed Marsh", "The Ember Peaks"].entries()) {
    await hurryOn(room, (party) => party.land.region === region && !party.battle && !isOnMarket(party));
    await comesTo(page.getByRole("heading", { name }));
  }
  await hurryOn(room, ({ battle }) => battle?.omen);
  await comesTo(page.locator(".omen", { hasText: /^The Colossus (?:raises|draws|gathers)/ }));
  await fightOn([ada], () => page.getByRole("region", { name: "Result" }).isVisible());
  await expect(page.getByText("The Colossus has fallen!")).toBeVisible();
  expect(await room.report()).toMatchObject({ outcome: { result: "won" }, view: { land: { region: 2 } } });
});
