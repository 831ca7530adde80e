// The games that the templates and their guides make.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { inflateRawSync } from "node:zlib";
import { unpack } from "msgpackr";
import { applyBlock, blocksOf } from "./support/guide.ts";
import { passes, serving, shell, test, textsUnder } from "./support/installs.ts";
import { expect } from "./support/test.ts";

test("the guide's team game keeps its roles, its chat and its words from every browser", async ({
  scratch,
  player,
  newProject,
}) => {
  const folder = newProject("moles");
  let failure;
  for (const block of blocksOf("docs/reference/team-game.md").slice(1)) {
    if (block.language === "sh") passes(folder, block.code);
    else if (!block.file)
      expect(failure).toEqual({ status: 1, output: expect.stringContaining(block.code.trim()) });
    else if (!block.fails) applyBlock(folder, block);
    else {
      const undo = applyBlock(folder, block);
      failure = shell(folder, "npm test");
      undo();
    }
  }
  expect(readFileSync(join(folder, "src/rules.ts"), "utf8").split("\n").length).toBeLessThanOrEqual(120);
  const words = readFileSync(join(folder, "src/words.txt"), "utf8").trim().split("\n");

  const host = await serving(scratch, folder, "npm start");
  const [ada, bo, cy] = [await player("Ada"), await player("Bo"), await player("Cy")];
  for (const each of [ada, bo, cy]) {
    each.received = [];
    each.page.context().on("response", (reply) => each.received.push(reply.text().catch(() => "")));
    each.page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => {
        each.received.push(payload.toString());
        if (payload.toString("latin1", 2, 10) === "snapshot")
          each.received.push(inflateRawSync(unpack(payload.subarray(10)).view).toString());
      }),
    );
  }
  const wordsAt = async ({ received }) => {
    const all = (await Promise.all(received)).join("\n");
    return words.filter((word) => all.includes(word));
  };

  const link = await ada.makeRoom(host.url, "Moles");
  for (const each of [bo, cy]) await each.join(link);
  await cy.page.getByRole("radio", { name: "blue" }).check();
  for (let bots = 0; bots < 3; bots++) await ada.press("Add a bot");
  await bo.sees("The blue team needs three players.");
  await expect(ada.button("Start")).toBeDisabled();
  for (const label of ["Bot 5", "Bot 6"]) {
    await ada.page.getByLabel("Choose for").selectOption({ label });
    await ada.page.getByRole("radio", { name: "blue" }).check();
  }
  await ada.press("Start");

  for (const each of [ada, bo, cy]) {
    const card = await each.page.getByRole("heading", { name: /^Password|the mole$/ }).textContent();
    expect(await wordsAt(each)).toEqual(card.startsWith("Password") ? [card.split(" ")[1]] : []);
  }
  await expect(bo.page.getByRole("list", { name: "Seats" })).toContainText(/Cy\s*blue/);
  await ada.say("it has red keys");
  await bo.sees("it has red keys");
  await cy.say("only blue here");
  await cy.sees("only blue here");
  await cy.page.reload();
  await cy.sees("only blue here");
  expect((await Promise.all(cy.received)).join()).not.toContain("red keys");

  await ada.press(/^Accuse Bo$/);
  for (const each of [ada, bo, cy]) await each.sees("✓ Verified replay");
  const drawn = (await ada.page.getByText(/the password was/).allTextContents()).map(
    (line) => /(\w+)\.$/.exec(line)[1],
  );
  await bo.page.goto(await bo.page.getByRole("link", { name: "Watch the replay" }).getAttribute("href"));
  await expect(bo.page.getByRole("slider")).toBeVisible();
  for (const each of [ada, bo, cy])
    expect(await wordsAt(each)).toEqual(words.filter((word) => drawn.includes(word)));
  const page = textsUnder(join(folder, ".parea"));
  expect(words.filter((word) => page.includes(word))).toEqual([]);

  await ada.press("Play again");
  await cy.sees(/^Accuse Bot 5/);
});

test("the real-time template follows its guide, and is played in a browser to a verified replay", async ({
  scratch,
  player,
  newProject,
}) => {
  const folder = newProject("paddles", "--template", "realtime");
  passes(folder, "npm test");
  for (const block of blocksOf("docs/reference/realtime.md").slice(1)) {
    if (block.language === "sh") passes(folder, block.code);
    else if (block.file) applyBlock(folder, block);
  }

  const ada = await player("Ada");
  await ada.makeRoom((await serving(scratch, folder, "npm start")).url, "Paddles");
  await ada.page.getByLabel("Points to win").fill("2");
  await ada.press("Add a bot");
  await ada.press("Start");
  await ada.sees("You: 0");
  await ada.page.keyboard.down("ArrowUp");
  await expect(ada.page.locator(".paddle rect").first()).toHaveAttribute("y", /^0(?:$|\.0)/);
  await expect(ada.page.getByText("✓ Verified replay")).toBeVisible({ timeout: 90_000 });
});

test("the party template is played on a screen, by a phone, two bots and an audience", async ({
  scratch,
  player,
  newProject,
}) => {
  const folder = newProject("quips", "--template", "party");
  passes(folder, "npm test");

  const [tv, ada, bo] = [await player("Screen"), await player("Ada", "phone"), await player("Bo", "phone")];
  await tv.page.goto((await serving(scratch, folder, "npm start")).url);
  await tv.press("Play on a big screen");
  await tv.sees("Nobody is here yet.");
  const link = tv.page.url().replace("#screen", "");
  await ada.join(link);
  await ada.page.getByLabel("Rounds").fill("1");
  for (let i = 0; i < 2; i++) await ada.press("Add a bot");
  await bo.arrive(link);
  await bo.press("Just watch");
  await tv.press("Start");

  await ada.page.getByLabel("Your answer").fill("<b>Mine</b>");
  await ada.press("Send");
  await tv.sees("<b>Mine</b>");
  await bo.press("<b>Mine</b>");
  await expect(bo.button(/Mine/)).toHaveAttribute("aria-pressed", "true");
  await expect(ada.button("<b>Mine</b>")).toBeDisabled();
  await ada.use(ada.page.locator(".answer:enabled").first());
  await tv.sees(/by Ada · \d votes? · 1 fan/);
  await ada.sees("Look at the screen!");
  await expect(ada.page.getByText("✓ Verified replay")).toBeVisible();
});
