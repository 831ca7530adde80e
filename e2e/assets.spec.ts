import { call } from "../server/testing/http.ts";
import { geometry } from "./support/board.ts";
import { expect, test } from "./support/test.ts";

test("the page has security headers, and its assets are compressed and cached for good", async ({
  sharedHost: host,
}) => {
  const page = await call(host.url, "GET", "m/ANYTHING");
  expect(page.headers).toMatchObject({
    "cache-control": "no-cache",
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "content-security-policy": expect.stringContaining("default-src 'self'"),
  });
  const [, script] = /src="\.\/(assets\/.+?\.js)"/.exec(page.text);
  for (const encoding of ["br", "gzip"]) {
    const { headers } = await call(host.url, "GET", script, { headers: { "Accept-Encoding": encoding } });
    expect(headers).toMatchObject({
      "content-encoding": encoding,
      "cache-control": expect.stringContaining("immutable"),
    });
  }
  for (const path of ["content/..%2fpackage.json", "assets/..%2f..%2f..%2fpackage.json", "assets/%ZZ"]) {
    const { status } = await call(host.url, "GET", path);
    expect([400, 403, 404]).toContain(status);
  }
});

test("the lawn's seeded decoration is the same for two players, and another in the next match", async ({
  sharedHost: host,
  player,
}) => {
  const both = [
    await player("Ada", "laptop", { isPainted: true }),
    await player("Ben", "laptop", { isPainted: true }),
  ];
  await both[1].join(await both[0].makeRoom(host.lanUrl));
  const lawnOf = async (who) => {
    const { left, top, unit } = await geometry(who);
    await who.page.mouse.move(0, 0);
    return (
      await who.page.screenshot({ clip: { x: left, y: top, width: unit * 12, height: unit * 12 } })
    ).toString("base64");
  };
  const agreed = async () => {
    await expect.poll(async () => (await lawnOf(both[0])) === (await lawnOf(both[1]))).toBe(true);
    return lawnOf(both[0]);
  };
  await both[0].press("Start");
  const first = await agreed();
  for (const label of ["Room options", "Give up this match and set up another", "Give it up", "Start"])
    await both[0].press(label);
  expect((await agreed()) === first).toBe(false);
});
