import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { spawnSync } from "node:child_process";
import { HostProcess, PAREA } from "../server/testing/host-process.ts";
import { call } from "../server/testing/http.ts";
import { playLanterns } from "../server/testing/lantern-bearers.ts";
import { needs } from "../server/testing/programs.ts";
import { openFirefox, openWebKit } from "./support/other-browsers.ts";
import { expect, test } from "./support/test.ts";

const KILLS = 20;
const TICKS = 1800;
const PATIENT = { timeout: 60_000, intervals: [5] };

/** Notes whatever a player was shown that is later taken back. */
function watchForLosses(room) {
  const losses = { points: [], ticks: 0, deliveries: 0 };
  let last = room.view;
  room.listen({ event: ({ type }) => type === "banked" && losses.deliveries++ });
  room.subscribe(({ view }) => {
    losses.points.push(...view.entrants.filter(({ points }, i) => points < last.entrants[i].points));
    losses.ticks = Math.max(losses.ticks, view.ticksLeft - last.ticksLeft);
    last = view;
  });
  return losses;
}

test("a match of four goes on through 20 kills, takes back no score, and verifies in every engine", async ({
  scratch,
  player,
}) => {
  test.setTimeout(480_000);
  needs((...why) => test.skip(...why), "WebKitWebDriver", "firefox-esr", "Xvfb");
  const host = await new HostProcess(scratch).start();
  const rooms = await playLanterns(scratch, host.url, 4, { minutes: 1 });
  await Promise.all(rooms.map((room) => room.until(({ view }) => view.entrants.length === 4)));
  const losses = rooms.map(watchForLosses);

  const [first] = rooms;
  for (let kill = 1; kill <= KILLS; kill++) {
    // Every other kill comes in the moment that a delivery is shown, if one comes in time.
    const [earliest, latest] = [kill - 0.6, kill].map((share) => TICKS - (share * TICKS) / (KILLS + 1));
    await first.until(({ view }) => view.ticksLeft < earliest);
    const { deliveries } = losses[0];
    await first.until(
      ({ view }) => view.ticksLeft < latest || (kill % 2 === 0 && losses[0].deliveries > deliveries),
    );
    await host.stop("SIGKILL");
    await host.start();
  }
  await expect.poll(() => rooms.map(({ facts }) => facts.phase), PATIENT).toEqual(Array(4).fill("finished"));
  console.log(`Over ${KILLS} kills: ${JSON.stringify(losses)}`);
  for (const { points, ticks, deliveries } of losses) {
    expect(points).toEqual([]);
    expect((ticks * 1000) / 30).toBeLessThanOrEqual(250);
    expect(deliveries).toBeGreaterThan(5);
  }
  for (const room of rooms) expect(await room.verify()).toEqual({ status: "verified" });

  const { match } = first.facts;
  const browsers = [
    () => openWebKit(scratch),
    () => openFirefox(scratch),
    async () => (await player("Ada")).page,
  ];
  for (const open of browsers) {
    const browser = await open();
    await expect(async () => {
      await browser.goto(`${host.url}r/${match}`);
      expect(await browser.evaluate(() => document.querySelector("#app").childElementCount)).toBeGreaterThan(
        0,
      );
    }).toPass({ timeout: 30_000 });
    const text = () =>
      browser.evaluate(() => {
        const slider = document.querySelector("input[type=range]");
        if (slider && slider.value !== slider.max)
          Object.assign(slider, { value: slider.max }).dispatchEvent(new Event("input"));
        return document.body.innerText;
      });
    await expect.poll(text, { timeout: 60_000 }).toContain("✓ Verified replay");
    await browser.goto("about:blank");
  }

  const replay = (await call(host.url, "GET", `api/matches/${match}/replay`)).body;
  const file = join(scratch.folder(), "replay.json");
  function verify() {
    writeFileSync(file, JSON.stringify(replay));
    return spawnSync(PAREA[0], [PAREA[1], "verify", file], { encoding: "utf8" });
  }
  expect(verify()).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Verified: Lanterns, 4 players"),
  });
  const change = replay.entries.flatMap(({ input }) => input.changes ?? [])[100];
  change[3] = change[3] === 0 ? 1 : 0;
  expect(verify()).toMatchObject({ status: 1, stderr: expect.stringContaining("Not verified, at entry") });
});
