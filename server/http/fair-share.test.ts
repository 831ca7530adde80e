import { EventEmitter } from "node:events";
import { expect, test } from "vitest";
import { LIMITS } from "../../shared/core/limits.ts";
import { fairShare, isJoin, oneAtATime } from "./fair-share.ts";

const join = (ip) => ({ ip, method: "POST", path: "/api/matches/ABCD2345/connections" });

test("an address past its share waits, in order and unrefused, while another's requests go ahead", async () => {
  const admit = fairShare({ ...LIMITS, addressSharePercent: 1 });
  const begun = [];
  const ask = (ip, name) => admit(join(ip), {}, () => begun.push(name));
  // At 2 ms each, 27 joins are past the burst of 50 ms. What follows waits at least 200 ms for each.
  const greedy = Array.from({ length: 29 }, (_, n) => ask("10.0.0.1", n));
  await Promise.all(greedy.slice(0, 26));
  // Were nobody made to wait, the first address would need three more turns of the event loop, and this one ten.
  for (let n = 0; n < 10; n++) await admit({ ip: "10.0.0.2", method: "GET" }, {}, () => begun.push("other"));
  await Promise.all(greedy);
  expect(begun.filter((name) => name !== "other")).toEqual(greedy.map((_, n) => n));
  expect(begun.at(-1)).toBe(28);
});

test("a seat or a connection is charged as a join, and what is done to a seat is not", () => {
  const paths = ["seats", "Seats/", "connections", "seats/1/mute", "seats/1/kick", "actions"];
  const joins = paths.filter((path) => isJoin({ method: "POST", path: `/api/matches/ABCD2345/${path}` }));
  expect(joins).toEqual(["seats", "Seats/", "connections"]);
});

test("a costly request waits for its address's debt, and another address's goes ahead", async () => {
  const admit = oneAtATime(
    () => true,
    0,
    (address) => (address === "10.0.0.1" ? 20 : 0),
  );
  const begun = [];
  const ask = (ip) => {
    const response = new EventEmitter();
    return admit({ ip, socket: {} }, response, () => begun.push(ip) && response.emit("close"));
  };
  await Promise.all([ask("10.0.0.1"), ask("10.0.0.2")]);
  expect(begun).toEqual(["10.0.0.2", "10.0.0.1"]);
});
