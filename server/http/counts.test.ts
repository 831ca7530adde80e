// The counts and rates among the default limits, each at the limit and one past it, against a process with a cap on its heap.
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { CappedHost } from "../testing/capped-host.ts";
import { BOARD, flag, refused } from "../testing/fixtures.ts";
import { call, HttpRoom } from "../testing/http.ts";
import { Scratch } from "../testing/scratch.ts";

const scratch = new Scratch();
const host = new CappedHost(scratch);

beforeAll(() => host.start());
// Every allowance is full again.
beforeEach(() => host.clock.advance(60_000));
afterAll(() => scratch.clear());

const make = (options) => call(host.url, "POST", "api/matches", { body: { game: "mines" }, ...options });

test("a seat has a burst of 120 actions and then 60 a second; others are not held up", async () => {
  const room = await host.room({ config: { board: BOARD }, names: ["Ada", "Ben"] });
  const passing = async (tries) => {
    const replies = await Promise.all(Array.from({ length: tries }, () => room.act(1, flag(0, 0))));
    return replies.filter(({ status }) => status === 200).length;
  };
  expect(await passing(125)).toBe(120);
  expect(await room.act(1, flag(0, 0))).toMatchObject({
    ...refused(429, "rate-limited"),
    headers: { "retry-after": "1" },
  });
  expect((await room.act(0, flag(0, 0))).status).toBe(200);
  await host.clock.advance(1000);
  expect(await passing(65)).toBe(60);
});

test("an address makes 120 matches a minute, whatever it claims to be", async () => {
  for (let i = 0; i < 120; i++) expect((await make()).status).toBe(201);
  expect(await make({ headers: { "X-Forwarded-For": "192.0.2.1" } })).toMatchObject(
    refused(429, "rate-limited"),
  );
  await host.clock.advance(500);
  expect((await make()).status).toBe(201);
  expect((await make()).status).toBe(429);
});

test("after 240 wrong codes a right one looks like a wrong one, but seated players go on", async () => {
  const room = await host.room();
  const wrong = new HttpRoom(host.url, "AAAAAAAA");
  for (let i = 0; i < 239; i++) expect((await wrong.get(null)).status).toBe(404);
  expect((await room.get(null)).status).toBe(200);
  expect((await wrong.get(null)).status).toBe(404);
  const guesses = [
    wrong.get(null),
    room.get(null),
    wrong.get(null, "", { token: "x" }),
    room.get(null, "", { token: "x" }),
  ];
  expect((await Promise.all(guesses)).map(({ status }) => status)).toEqual([429, 429, 429, 429]);
  expect((await room.get(0)).status).toBe(200);
});

test("a room has 32 seats, each of which can have the longest name", async () => {
  const names = Array.from({ length: 32 }, (_, i) => "👨‍👩‍👧‍👦".repeat(31) + String.fromCodePoint(0x1f600 + i));
  const room = await host.room({ names });
  expect(await room.sit("One more")).toMatchObject(refused(409, "full"));
  const { facts } = await host.connect(room, null);
  expect(facts.seats.map((seat) => seat.name)).toEqual(names);
  expect(facts.vacancy).toBe(false);
});
