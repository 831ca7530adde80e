import { expect } from "vitest";
import { Random } from "../../shared/core/random.ts";
import { flag, open, test, TestHost } from "../testing/fixtures.ts";
import { call } from "../testing/http.ts";

const ONE = ["....*...", "........", "....*..*", "........", "*...*.*."].join("\n");
/** The same, but for two mines to the right of the wall. */
const OTHER = ["....*.*.", "........", "....*...", ".......*", "*...*..."].join("\n");

/**
 * Plays one script and returns every byte that a player and a spectator are sent, over the socket and over
 * HTTP. Clock and entropy are the same in each run, which leaves Colyseus's ids and the Date header to blank.
 */
async function record(scratch, config, lastMove) {
  const random = new Random(new Uint8Array(32), "entropy");
  const entropy = (bytes) => Buffer.from(Array.from({ length: bytes }, () => random.below(256)));
  const host = await new TestHost(scratch, { entropy }).start();
  const room = await host.room({
    config: { lives: 3, ...config },
    names: ["Ada", "Ben"],
    start: false,
    public: true,
  });
  const sockets = [await host.connect(room, 0), await host.connect(room, null)];
  const replies = [];
  const lookAround = async () => {
    for (const seat of [0, null]) {
      replies.push(
        await room.get(seat),
        await room.get(seat, "", { headers: { Accept: "text/plain" } }),
        await room.get(seat, "/replay"),
      );
    }
    const byId = `api/matches/${sockets[0].facts.match}`;
    for (const path of ["api/matches", byId, `${byId}/replay`])
      replies.push(await call(host.url, "GET", path));
    for (const socket of sockets) {
      socket.send("sync");
      await socket.next("snapshot");
      await socket.settle();
    }
  };

  await lookAround();
  replies.push(await room.post(0, "start"));
  // Flags on cells that differ, a region, an explosion, a chord, and refusals.
  const moves = [
    flag(6, 0),
    flag(7, 2),
    open(0, 0),
    open(4, 0),
    open(7, 2),
    { type: "chord", x: 3, y: 0 },
    flag(7, 2, false),
  ];
  for (const [i, move] of [...moves, ...(lastMove ? [lastMove] : [])].entries()) {
    await sockets[0].act(`${i}`, move);
    replies.push(await room.act(1, move));
  }
  await lookAround();
  for (const seat of [1, null]) sockets.push(await host.connect(room, seat));
  for (const socket of sockets) await socket.settle();

  const bytes = sockets.map(({ frames, reservation }) => {
    const { sessionId, roomId, processId } = reservation.body;
    const [join, ...rest] = frames.map((frame) => frame.toString("latin1"));
    const reserved = [sessionId, roomId, processId].reduce(
      (text, id) => text.replace(id, "ID"),
      reservation.text,
    );
    // The join frame starts with Colyseus's reconnection token.
    return [reserved, join.slice(2 + join.charCodeAt(1)), ...rest];
  });
  await host.stop();
  return {
    bytes,
    replies: replies.map(({ status, headers, text }) => [status, { ...headers, date: "" }, text]),
  };
}

test("two boards that differ only in covered mines cannot be told apart by any byte sent", async ({
  scratch,
}) => {
  const one = await record(scratch, { board: ONE, seed: "one" });
  expect(one.bytes[1].join("")).toMatch(/opened.*exploded/s);
  expect(await record(scratch, { board: OTHER, seed: "another" })).toEqual(one);
});

test("the recording does tell them apart once a cell that differs is opened", async ({ scratch }) => {
  const one = await record(scratch, { board: ONE }, open(6, 4));
  const other = await record(scratch, { board: OTHER }, open(6, 4));
  for (const i of one.bytes.keys()) expect(other.bytes[i]).not.toEqual(one.bytes[i]);
});

test("a drawn board's secret and layout are in no byte before the end", async ({ host }) => {
  const room = await host.room({ config: { level: "expert" } });
  const socket = await host.connect(room, 0);
  await socket.act("a", open(12, 12));
  const { text, body } = await room.get(0);
  const { secret } = await host.store.readMatch(body.match);
  const [, { events }] = await host.store.readEntries(body.match, 0, 2);
  const sent = text + Buffer.concat(socket.frames).toString("latin1");
  expect([secret, events[0].layout, body.commitment].map((hex) => sent.includes(hex))).toEqual([
    false,
    false,
    true,
  ]);
});
