import { HttpRoom } from "../server/testing/http.ts";
import { isOnMarket } from "../shared/games/quest/party.ts";
import { skillsOnOffer } from "../shared/games/quest/tactics/options.ts";
import { passesAxe } from "./support/axe.ts";
import {
  ballot,
  chooseTarget,
  fightOn,
  figure,
  hurryBattle,
  hurryOn,
  makeHero,
  musterParty,
  pickSkill,
  playUntil,
  pressIfShown,
  sceneOf,
  story,
  uploadPack,
} from "./support/quest.ts";
import { expect, test } from "./support/test.ts";

const isAtAFork = (party) =>
  party.stage === "travel" &&
  !isOnMarket(party) &&
  !party.road.isAsking &&
  skillsOnOffer(party, party.heroes[0]).length === 0;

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
    await ben.press(/^Kindle, /);
    await ben.use(ben.button(/^Kindle on/).first());
    await expect(figure(ada, "Ben")).toContainText("Kindle on");
    await ben.page.reload();
    await expect(figure(ben, "Ben")).toContainText("Kindle on");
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
  const rules = "fists 500\nhero_health 900\nmonster_dodge 0\nboss_health 9000";
  const config = { seed: "three regions", pack: { files: { "rules.txt": rules } } };
  const room = await HttpRoom.make(host.url, { game: "quest", config, names: [], start: false });
  const ada = await player("Ada", "laptop", { reducedMotion: "reduce" });
  const { page } = ada;
  await ada.join(`${host.lanUrl}m/${room.code}`);
  room.tokens[0] = (await ada.keptSeat()).token;
  await ada.press("Start");
  await makeHero(ada, "Paladin");
  await ada.press("Set out");
  await pickSkill(ada);
  await ada.press("Done");
  const comesTo = (locator) =>
    playUntil(
      () => locator.isVisible(),
      () => pressIfShown(ada, "Skip ahead"),
    );

  for (const [region, name] of ["The Olive Hills", "The Reed Marsh", "The Ember Peaks"].entries()) {
    await hurryOn(room, (party) => party.land.region === region && isAtAFork(party));
    await comesTo(page.getByRole("heading", { name }));
  }
  await hurryOn(room, ({ battle }) => battle?.band.kind === "guardian");
  await comesTo(figure(ada, "Ash Colossus").locator(".deed"));
  await fightOn([ada], () => page.getByRole("region", { name: "Result" }).isVisible());
  await expect(page.getByText("The Colossus has fallen!")).toBeVisible();
  expect(await room.report()).toMatchObject({ outcome: { result: "won" }, view: { land: { region: 2 } } });
});

test("on a small phone a party votes, sees what is coming, and combines on a suggested target", async ({
  sharedHost: host,
  player,
}) => {
  const guardians = [1, 2, 3].map(
    (n) => `Warden ${n} | spirit guardian | ${n} | 50 | 0 | 0 | Waits.\n- Poke | foe | strike 10`,
  );
  const files = {
    "bestiary.txt": [
      "Cinder Whelp | dragon | 1 | 900 | 0 | 0 | Break its breath.\n- Deep Breath | foes | blast 100, slow",
      "Stray | spirit | 1 | 900 | 0 | 0 | Has no picture of its own.\n- Poke | foe | strike 10",
      ...guardians,
    ].join("\n"),
    "skills.txt":
      "Frostbite | sorcerer | 1 | 12 | foe | blast 70, ice 20\nSpark | sorcerer | 1 | 12 | foe | blast 70, lightning 25",
  };
  const room = await HttpRoom.make(host.url, { game: "quest", config: { pack: { files } }, start: false });
  const ben = await player("Ben", "small", { reducedMotion: "reduce" });
  // The Stray's portrait is asked for, and is not there.
  ben.expectsNetworkErrors = true;
  await ben.join(`${host.lanUrl}m/${room.code}`);
  await room.post(0, "start");
  await room.act(0, { type: "recruit", name: "Ada", class: "warrior" });
  await makeHero(ben, "Sorcerer");
  await ben.sees("Waiting for Ada to set out");
  await room.act(0, { type: "begin" });
  await ben.press(/^Frostbite/);
  await ben.press("Done");
  await room.act(0, { type: "vote", poll: (await room.report()).view.road.poll, option: 1 });
  await expect(ballot(ben).last()).toContainText("✓ Ada");
  await expect(ballot(ben).last().locator("img[src$='/spirit/0.png']")).toBeAttached();
  await passesAxe(ben);
  await ben.use(ballot(ben).last());

  const whelp = figure(ben, "Cinder Whelp");
  await expect(whelp).toContainText("Deep Breath. All foes:");
  await expect(figure(ben, "Ben").getByRole("img", { name: /^health 70 of 70, \d+ after/ })).toBeVisible();
  await ben.press("Suggest");
  await ben.press("Suggest Cinder Whelp");
  await expect(whelp.locator(".suggestion")).toHaveText("Ben");
  const { round, battle } = (await room.report()).view;
  const target = battle.suggestions[0].on - 2;
  await room.act(0, { type: "choose", hero: 0, round, choice: { do: "attack", target } });

  await ben.press("Frostbite, 12 mana");
  const payoff = ben.button(/^Frostbite on Cinder Whelp, \d+ damage, Shatter, breaks it$/);
  for (const control of [payoff, ben.button("Frostbite, 12 mana"), ben.button("Guard")])
    await expect(control).toBeInViewport({ ratio: 1 });
  await passesAxe(ben);
  await ben.use(payoff);
  await expect(story(ben)).toContainText("Shatter");
  await ben.press("Log");
  await expect(story(ben).getByText("Shatter")).toBeVisible();
});

test("in the arena a rival's choice stays secret until the round plays out", async ({
  sharedHost: host,
  player,
}) => {
  const config = {
    mode: "arena",
    heroes: 1,
    roundSeconds: 600,
    pack: { files: { "rules.txt": "fists 900\nmost_dodge 0" } },
  };
  const room = await HttpRoom.make(host.url, { game: "quest", config, start: false });
  const ben = await player("Ben", "laptop", { reducedMotion: "reduce" });
  await ben.join(`${host.lanUrl}m/${room.code}`);
  await room.post(0, "start");
  await room.act(0, { type: "recruit", name: "Ada", class: "warrior" });
  await makeHero(ben, "Sorcerer");
  await ben.press("Pick for me");
  await expect(ben.page.getByRole("heading", { name: "Market" })).toBeVisible();
  await expect(ben.button("Pick for me")).toHaveAttribute("aria-busy", "false");
  await ben.press("Ready");
  await ben.sees("Shopping in secret: Ada.");
  await room.act(0, { type: "ready", on: true });

  await expect(ben.page.getByRole("heading", { name: "Round 1" })).toBeVisible();
  await expect(ben.page.getByRole("timer")).toBeVisible();
  await room.act(0, { type: "choose", hero: 0, round: 1, choice: { do: "attack", target: 1 } });
  await expect(figure(ben, "Ada")).toContainText("✓ Chosen");
  await expect(figure(ben, "Ben").getByRole("img", { name: /^health \d+ of \d+$/ })).toBeVisible();
  await fightOn([ben], () => ben.page.getByRole("region", { name: "Result" }).isVisible());
  await expect(ben.page.getByRole("heading", { name: /^(?:You win!|Sun wins)$/ })).toBeVisible();
});
