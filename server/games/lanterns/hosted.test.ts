import { expect } from "vitest";
import { contentCopy } from "../../testing/content.ts";
import { test, TestHost } from "../../testing/fixtures.ts";
import { call } from "../../testing/http.ts";
import { startTicking } from "../../testing/ticks.ts";

const YARD =
  "W:600\r\nH:200\r\nSP:oak/1/1/1\r\ncbmr: Hearth # 20/20/28/28\r\nCBMR:hearth#540/20/28/28\r\nCBMR:swarm#60/100/60/60\r\n";

async function hostWithYard(scratch, more) {
  const content = contentCopy(scratch);
  content.write("Scenes/Back yard/config.txt", YARD);
  const host = await new TestHost(scratch, {
    content: content.folder,
    features: ["content"],
    ...more,
  }).start();
  return { host, content };
}

async function arenasOf({ url }) {
  return (await call(url, "GET", "api/games")).body.find(({ id }) => id === "lanterns").config.properties
    .arena.enum;
}

test("a scene with a hearth is on offer as soon as it is saved, and a match keeps its own copy of it", async ({
  scratch,
}) => {
  const { host, content } = await hostWithYard(scratch);
  expect(await arenasOf(host)).toEqual(["Back yard", "Orchard", "Reeds", "Ruins"]);
  const room = await host.room({ game: "lanterns", config: { arena: "back YARD" }, names: ["Ada", "Bo"] });
  const { plan } = (await room.report(0)).view;
  expect(plan).toMatch(/^W:600\nH:200\nCBMR:hearth/i);

  content.write("Scenes/Back yard/config.txt", `${YARD}CBCR:300/0/10/100`);
  content.write("Scenes/Attic/config.txt", YARD);
  await expect.poll(() => arenasOf(host)).toContain("Attic");
  await host.restart();
  expect((await room.report(0)).view.plan).toBe(plan);
  await room.post(0, "rematch", { abandon: true });
  expect((await room.report(0)).view.plan).toBe(`${plan}\nCBCR:300/0/10/100`);
});

test.for([
  [{ arena: "Tavern" }, 'is no arena: it has no mark "hearth"'],
  [{ arena: "../Tavern" }, "is not on this host"],
  [{ arena: 7 }, "config.arena"],
])("the settings %j are refused with the reason", async ([config, words], { host }) => {
  await expect(host.room({ game: "lanterns", config, start: false })).rejects.toThrow(
    JSON.stringify(words).slice(1, -1),
  );
});

test("a player cannot give a plan of their own", async ({ host }) => {
  const room = await host.room({ game: "lanterns", config: { plan: YARD }, start: false });
  expect((await room.report(0)).view.plan).toMatch(/^W:480/);
});

/** All that Ada is sent in eight seconds, while Bo goes about with that stick. */
async function bytesToAda(scratch, stickAt, shutter) {
  const entropy = (bytes) => Buffer.alloc(bytes, ++entropy.calls);
  entropy.calls = 0;
  const { host } = await hostWithYard(scratch, { entropy });
  const { viewers, run } = await startTicking(host, {
    game: "lanterns",
    config: { arena: "Back yard" },
    names: ["Ada", "Bo"],
  });
  const [ada, bo] = viewers;
  const side = Math.sign(ada.view.me.x - bo.view.me.x);
  ada.socket.frames.length = 0;
  const places = [];
  for (let tick = 0; tick < 240; tick++) {
    await ada.steer(0, tick % 40 < 20 ? 2 : -2, 0, 0);
    const [x, y] = stickAt(tick);
    await bo.steer(x * side, y, 0, shutter);
    await run(1);
    places.push(Math.round(Math.hypot(bo.view.me.x - ada.view.me.x, bo.view.me.y - ada.view.me.y)));
  }
  await host.stop();
  return { bytes: Buffer.concat(ada.socket.frames).toString("hex"), nearest: Math.min(...places) };
}

test("a shuttered rival's two paths through the dark give a player the very same bytes", async ({
  scratch,
}) => {
  const near = (tick) => (tick < 184 ? [4, 0] : [0, tick % 8 < 4 ? 4 : -4]);
  const far = (tick) => (tick < 60 ? [0, 4] : [tick % 50 < 30 ? 4 : -4, 0]);
  const [one, other] = [await bytesToAda(scratch, near, 1), await bytesToAda(scratch, far, 1)];
  expect(one.nearest).toBeLessThan(70);
  expect(other.nearest).toBeGreaterThan(300);
  expect(one.bytes.length).toBeGreaterThan(10_000);
  expect(one.bytes).toBe(other.bytes);
  expect((await bytesToAda(scratch, near, 0)).bytes).not.toBe(one.bytes);
});
