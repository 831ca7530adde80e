import { expect } from "vitest";
import { refused, test } from "../testing/fixtures.ts";
import { as, spiesHost, spiesLobby, spiesRoom, win } from "../testing/spies.ts";
import { LONGEST_IDENTIFY_MS } from "./sign-in.ts";

test("one id is one person: a second device gets the same seat, under the program's name for them", async ({
  scratch,
}) => {
  const host = await spiesHost(scratch);
  const room = await spiesLobby(host.url, ["ada"]);
  const laptop = await host.connect(room, 0);
  expect((await room.sit("Other", as("ada"))).body.seat).toBe(0);
  expect((await laptop.next("bye")).message).toContain("another");
  await room.sit("Guest");
  expect((await room.report()).seats.map(({ name }) => name)).toEqual(["ADA", "Guest"]);
});

test("a seat's token is of no use to whoever signs in next on that device", async ({ scratch }) => {
  const room = await spiesRoom((await spiesHost(scratch)).url);
  for (const reply of [await room.get(0, "", as("eve")), await room.post(0, "connections", {}, as("eve"))])
    expect(reply.status).toBeOneOf([401, 403]);
  expect((await room.get(0, "", as("ada"))).body.seat).toBe(0);
});

test("a ban holds on any device", async ({ scratch }) => {
  const room = await spiesLobby((await spiesHost(scratch)).url, ["ada", "bo"]);
  await room.post(0, "seats/1/kick", { ban: true });
  expect(await room.sit("Not Bo", { ...as("bo"), from: "127.0.0.2" })).toMatchObject(refused(403, "banned"));
});

test.for([
  ["throws", () => Promise.reject(new Error("bad cookie"))],
  ["gives no id", () => ({ name: "Ada" })],
])("an identify that %s gives 401, and its words stay in the log", async ([, identify], { scratch }) => {
  const host = await spiesHost(scratch, { identify });
  const code = await host.parea.makeRoom({ game: "spies" });
  const reply = await fetch(`${host.url}api/matches/${code}/seats`, {
    method: "POST",
    body: '{"name": "Ada"}',
  });
  expect([reply.status, await reply.json()]).toEqual([
    401,
    { error: { code: "needs-sign-in", message: "Sign in first." } },
  ]);
  expect(host.logs).toEqual(["identify failed"]);
});

test("an identify that hangs is given up, and others play on", async ({ scratch }) => {
  const asked = Promise.withResolvers();
  const identify = ({ headers }) => (headers["x-user"] === "slow" ? new Promise(asked.resolve) : null);
  const host = await spiesHost(scratch, { identify });
  const room = await spiesRoom(host.url);
  const waiting = room.sit("Slow", as("slow"));
  await asked.promise;
  expect((await win(room)).status).toBe(200);
  await host.clock.advance(LONGEST_IDENTIFY_MS);
  expect(await waiting).toMatchObject(refused(503, "unavailable"));
});
