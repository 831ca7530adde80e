import { statSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { optionsFrom } from "../../cli/server-options.ts";
import { open, refused } from "../../testing/fixtures.ts";
import { HostProcess } from "../../testing/host-process.ts";
import { call, HttpRoom } from "../../testing/http.ts";
import { test } from "../../testing/transfer-fixtures.ts";
import { adoptLink } from "../../testing/transfers.ts";

test("a running host takes a room over for its operator alone", async ({ scratch, room, between }) => {
  const next = await new HostProcess(scratch, { flags: ["--no-studio", "--no-announce"] }).start();
  await expect.poll(() => next.stdout).toContain(`${next.url}take-over#key=`);
  const [, token] = /take-over#key=(\S+)/.exec(next.stdout);
  expect(statSync(join(next.data, "operator-key")).mode & 0o777).toBe(0o600);
  const link = await adoptLink(room, 1, between.url);
  const ask = (options, given = link) =>
    call(next.url, "POST", "api/take-over", { body: { link: given }, ...options });
  const latest = async () => (await call(next.url, "GET", "api/take-over", { token })).body.takeOver;

  // These come from loopback, as every player's requests do behind a proxy.
  for (const options of [{}, { token: room.tokens[1] }, { headers: { Origin: new URL(next.url).origin } }])
    expect(await ask(options)).toMatchObject(refused(403, "bad-link"));
  expect(await call(next.url, "GET", "api/take-over")).toMatchObject(refused(403, "bad-link"));
  expect(await ask({ token, headers: { Origin: new URL(room.url).origin } })).toMatchObject(
    refused(403, "foreign-origin"),
  );
  expect((await ask({ token }, `${room.url}m/${room.code}`)).body.error.message).toContain("an invite link");
  expect(between.steps).toEqual([]);

  await ask({ token }, link.replace(/[^/]+$/, "k".repeat(24)));
  await expect.poll(latest).toMatchObject({ stage: "failed", message: expect.stringContaining("not work") });

  const held = Promise.withResolvers();
  between.steps.length = 0;
  between.meddle = (_step, forward) => held.promise.then(forward);
  for (const _press of [1, 2]) expect((await ask({ token })).body.takeOver.stage).toBe("copying");
  expect(await ask({ token }, link.replace(room.code, "AAAAAAAA"))).toMatchObject(
    refused(409, "wrong-phase"),
  );
  held.resolve();
  await expect.poll(latest, { timeout: 10_000 }).toMatchObject({ stage: "done", code: room.code });
  expect(between.steps).toEqual(["check", "fence", "journal", "release"]);
  const there = Object.assign(new HttpRoom(next.url, room.code), { tokens: room.tokens });
  expect((await there.act(1, open(2, 0))).status).toBe(200);
});

test("a server has no such route, unless it is asked to", async ({ host }) => {
  expect(optionsFrom("serve", {}, null).operatorLink).toBe(false);
  expect(await call(host.url, "POST", "api/take-over", { body: {} })).toMatchObject(
    refused(404, "not-found"),
  );
});

test("the old host tells where a room has gone, to those who have a token for it", async ({
  host,
  room,
  receiver,
}) => {
  const whereabouts = async (token) =>
    (await call(host.url, "POST", "api/whereabouts", { body: { seats: [{ code: room.code, token }] } })).body;
  expect(await whereabouts(room.tokens[2])).toEqual([]);
  await receiver.adopt(await adoptLink(room));
  expect(await whereabouts(room.tokens[2])).toEqual([{ code: room.code, movedTo: receiver.url }]);
  expect(await whereabouts("a guess")).toEqual([]);
});
