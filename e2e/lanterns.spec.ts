import { distance } from "../shared/index.ts";
import { homeIn, isUnderWay, pictureOf, preyIn, roam, stageOf } from "./support/lanterns.ts";
import { expect, test } from "./support/test.ts";

/** Open ground with no spirits, and a swarm a few steps from each hearth. */
const PADDOCK = `W:320
H:240
CBMR:hearth#20/106/28/28
CBMR:hearth#272/106/28/28
CBME:swarm#100/100/24/40
CBME:swarm#196/100/24/40
`;

const pointsOf = ({ entrants, viewer }) => entrants.find(({ seat }) => seat === viewer).points;

async function bringsSomeHome(player) {
  await roam(player, (view) => view.me.carried === 0 && preyIn(view));
  await expect(player.page.locator(".night-load")).toHaveText(/You carry [1-9]/);
  await roam(player, (view) => pointsOf(view) === 0 && homeIn(view));
  await expect(player.page.locator(".night-scores .own b")).toHaveText(/^[1-9]/);
}

/** How far down the own figure is drawn in the first frame after a key goes down. */
async function stepInFirstFrame(player) {
  await stageOf(player).evaluate(({ scene }) => {
    window.firstFrame = new Promise((resolve) => {
      const note = () => {
        const { y } = scene.shown.me;
        const stop = scene.on("drawn", () => (stop(), resolve(scene.shown.me.y - y)));
      };
      addEventListener("keydown", note, { capture: true, once: true });
    });
  });
  await player.page.keyboard.down("ArrowDown");
  const step = await player.page.evaluate(() => window.firstFrame);
  await player.page.keyboard.up("ArrowDown");
  return step;
}

test("two carry fireflies home by keys and by touch, one reloads and leaves, and the replay is verified", async ({
  host,
  player,
}) => {
  host.content.write("Scenes/Paddock/config.txt", PADDOCK);
  const both = [await player("Ada"), await player("Ben", "phone")];
  const [ada, ben] = both;
  await ben.join(await ada.makeRoom(host.lanUrl, "Lanterns"));
  const team = ben.page.getByRole("group", { name: "Team", exact: true });
  await ada.page.getByRole("radio", { name: /^teams/ }).check();
  await ben.use(team.getByRole("radio", { name: "amber" }));
  await expect(ada.page.getByRole("list", { name: "Seats" })).toContainText(/Ben\s*amber/);
  await ada.page.getByRole("radio", { name: /^alone/ }).check();
  await expect(team).toBeHidden();
  await ada.page.getByRole("radio", { name: "Paddock" }).check();
  await ada.press("Start");
  await Promise.all([
    expect(ada.page.locator(".go-in")).toHaveText(/^[123]$/),
    expect(ben.page.getByRole("list", { name: "The rules" })).toBeVisible(),
  ]);
  await Promise.all(both.map(isUnderWay));

  // While a busy machine holds the server's frames up, the figure rightly waits for them.
  const tries = { message: "the frame of the key", intervals: [1000], timeout: 6000 };
  await expect.poll(() => stepInFirstFrame(ada), tries).toBeGreaterThan(0);
  await Promise.all(both.map(bringsSomeHome));

  const own = (who) => stageOf(who).evaluate(({ scene }) => scene.session.view.me);
  await ben.press("Shutter");
  await expect.poll(() => own(ben)).toMatchObject({ isShut: true });
  const stood = await own(ben);
  await ben.press("Dash");
  await expect.poll(async () => distance(await own(ben), stood), "a quick tap dashes").toBeGreaterThan(0);
  await expect(ben.button("Shutter")).toHaveAttribute("aria-pressed", "false");

  await expect.poll(() => own(ben)).toMatchObject({ dashing: 0, isShut: false });
  const { x, y } = await own(ben);
  await ben.page.reload();
  await isUnderWay(ben);
  expect((await pictureOf(ben)).me).toMatchObject({ x, y });
  await expect(ben.page.locator(".night-scores .own b")).toHaveText(/^[1-9]/);

  await (await ben.httpRoom(host, 1)).post(1, "leave");
  await ada.sees("A walkover");
  await expect(ada.page.getByRole("list", { name: "Standings" }).getByRole("listitem")).toHaveText([
    /Ada\d+/,
    /Benleft/,
  ]);
  await ada.sees("✓ Verified replay");

  const { page } = ada;
  await page.goto(await page.getByRole("link", { name: "Watch the replay" }).evaluate((link) => link.href));
  await expect.poll(() => pictureOf(ada)).toMatchObject({ isWhole: true, me: null });
  await page.getByLabel("Time", { exact: true }).fill("31");
  await expect(page.getByRole("timer")).toHaveText("2:59");
  await page.getByLabel("Whose view").selectOption("Ben");
  await expect.poll(() => pictureOf(ada)).toMatchObject({ isWhole: false, viewer: 1, bearers: [null, null] });
  await ada.press("Play");
  await expect(page.getByRole("timer")).not.toHaveText("2:59");
  await page.getByLabel("Time", { exact: true }).press("End");
  await ada.sees("Ada wins");
});
