import { expect } from "vitest";
import { Random } from "../../shared/core/random.ts";
import { evolveBoard } from "../../shared/games/mines/board.ts";
import { BOARD, flag, open, test, TestHost } from "../testing/fixtures.ts";
import { Socket } from "../testing/socket.ts";

test("a move reaches everyone as numbered events, and its sender as an ack", async ({ host }) => {
  const room = await host.room({ config: { board: BOARD }, names: ["Ada", "Ben"] });
  const [ada, watcher] = [await host.connect(room, 0), await host.connect(room, null)];
  expect(await ada.act("a", flag(1, 1))).toEqual(["a", 2]);
  await room.act(1, open(0, 0));
  for (const socket of [ada, watcher]) {
    expect(await socket.next("events")).toEqual([1, 2, 0, [{ type: "flagged", seat: 0, cell: 7, on: true }]]);
    expect((await socket.next("events")).slice(0, 2)).toEqual([2, 3]);
  }
  expect(await ada.act("b", open(1, 1))).toMatchObject({ id: "b", code: "flagged" });
  expect(await watcher.act("c", open(2, 2))).toMatchObject({ id: "c", code: "needs-seat" });

  watcher.send("sync");
  expect(await watcher.next("snapshot")).toMatchObject({
    n: 2,
    seq: 3,
    view: { rows: ["1.....", ".F....", "......"] },
  });
});

test("each audience is sent its own events, and a hidden one leaves no gap", async ({ host }) => {
  const room = await host.room({ game: "dice", names: ["Ada", "Ben"] });
  const [ada, first] = [await host.connect(room, 0), await host.connect(room, 1)];
  await ada.act("a", { type: "roll", turn: 0 });
  // Ben goes and comes back: two journal entries that nobody is shown.
  await first.close();
  await expect.poll(() => ada.facts.seats[1].present).toBe(false);
  await host.clock.advance(10_000);
  const ben = await host.connect(room, 1);
  await ben.act("b", { type: "roll", turn: 1 });
  await ada.settle();
  const seen = (socket) =>
    socket.all("events").map(([n, seq, , [event]]) => ({ n, seq, knows: event.roll !== null }));
  expect(seen(ada)).toEqual([
    { n: 1, seq: 2, knows: true },
    { n: 2, seq: 5, knows: false },
  ]);
  expect([...seen(first), ...seen(ben)].map(({ knows }) => knows)).toEqual([false, true]);
});

test("the newest connection wins the seat, and the older one is told why", async ({ host }) => {
  const room = await host.room();
  const older = await host.connect(room, 0);
  const newer = await host.connect(room, 0);
  expect(await older.next("bye")).toMatchObject({ code: "replaced" });
  await older.close();
  await newer.settle();
  expect(newer.facts.seats).toMatchObject([{ seat: 0, present: true }]);
});

test("a link that was given up, and joins after its successor, does not take the seat", async ({ host }) => {
  const room = await host.room();
  const givenUp = await Socket.url(room, 0);
  const successor = await host.connect(room, 0);
  expect((await new Socket(givenUp).next("bye")).code).toBe("replaced");
  expect(await successor.act("a", open(0, 0))).toEqual(["a", 2]);
});

test("cursors go to those whom the game lets see them, throttled and not journaled", async ({ host }) => {
  const room = await host.room({ game: "dice", names: ["Ada", "Ben"] });
  const [ada, ben, watcher] = [
    await host.connect(room, 0),
    await host.connect(room, 1),
    await host.connect(room, null),
  ];
  ada.send("signal", { kind: "typing" });
  for (let x = 0; x < 100; x++) ada.send("signal", { kind: "cursor", x, y: 0 });
  for (const socket of [ada, ben, watcher]) await socket.settle();
  expect(ben.all("signal")).toEqual([[0, { kind: "typing" }]]);
  expect(watcher.all("signal")).toHaveLength(20);
  expect((await room.report()).seq).toBe(1);
});

test("chat is cleaned, limited, and kept across a restart", async ({ host }) => {
  const room = await host.room();
  const ada = await host.connect(room, 0);
  ada.send("chat", { text: "x".repeat(501) });
  expect((await ada.next("refused")).message).toBe("A chat line can have at most 500 characters.");
  for (let i = 1; i <= 60; i++) {
    await host.clock.advance(1000);
    ada.send("chat", { text: `\u001b[31mline\n${i}` });
    expect(await ada.next("chat")).toEqual([{ n: i, seat: 0, name: "Ada", text: `line ${i}` }]);
  }
  for (let i = 0; i < 10; i++) ada.send("chat", { text: "more" });
  expect((await ada.next("refused")).code).toBe("rate-limited");

  await host.restart();
  const history = await (await host.connect(room, null)).next("chat");
  expect([history.length, history.at(-1).n]).toEqual([50, 69]);
});

test("whatever a client sends, it gets an error, and the room goes on", async ({ host }) => {
  const room = await host.room({ config: { board: BOARD } });
  const ada = await host.connect(room, 0);
  const answer = async (send) => {
    send();
    return (await ada.next("refused")).code;
  };
  expect(await answer(() => ada.send("x".repeat(200), {}))).toBe("bad-request");
  for (const type of ["act", "chat", "nonce", "signal", "__proto__", "constructor"]) {
    for (const body of [null, 7, [], { id: {}, text: 1, kind: "cursor", x: NaN }]) {
      expect(await answer(() => ada.send(type, body))).toBe("bad-request");
    }
  }
  expect(await answer(() => ada.send("chat", { text: "x".repeat(17_000) }))).toBe("too-large");
  expect(await answer(() => ada.ws.send("plain text"))).toBe("bad-request");
  expect(await answer(() => ada.ws.send(Buffer.alloc(0)))).toBe("bad-request");

  const act = Buffer.from("0da3616374", "hex");
  // Arrays, maps and strings that claim four billion items, and arrays nested 15,000 deep.
  for (const hex of [
    "ddffffffff",
    "dfffffffff",
    "dbffffffff",
    "c6ffffffff",
    "dd01ffffff".repeat(500),
    "91".repeat(15_000),
  ]) {
    expect(await answer(() => ada.ws.send(Buffer.concat([act, Buffer.from(hex, "hex")])))).toBe(
      "bad-request",
    );
  }
  const random = new Random(new Uint8Array(32), "noise");
  for (let i = 0; i < 600; i++) {
    const noise = Buffer.from(Array.from({ length: random.between(1, 60) }, () => random.below(256)));
    // 10, 12 and 18 are Colyseus's join, leave and ping.
    if ([10, 12, 18].includes(noise[0])) continue;
    expect(await answer(() => ada.ws.send(i % 2 ? noise : Buffer.concat([act, noise])))).toBe("bad-request");
  }
  expect(await ada.act("a", open(0, 0))).toEqual(["a", 2]);
  expect(host.logs).toEqual([]);
});

test("a flood closes the socket that sends it, with the limit", async ({ host }) => {
  const room = await host.room();
  const ada = await host.connect(room, 0);
  for (let i = 0; i < 2100; i++) ada.send("signal", { kind: "typing" });
  expect((await ada.next("bye")).message).toContain("500 messages a second");
});

const UNLIMITED = { actionBurst: 1e9 };

test("a client that pauses while 2,000 events and 160 patches pass gets them intact and in order", async ({
  scratch,
}) => {
  const host = await new TestHost(scratch, { limits: UNLIMITED }).start();
  const room = await host.room({ config: { width: 50, height: 40, mines: 9 } });
  const [ada, slow] = [await host.connect(room, 0), await host.connect(room, null)];
  slow.ws.pause();
  for (let cell = 0; cell < 2000; cell++) {
    await ada.act(`${cell}`, flag(cell % 50, Math.floor(cell / 50)));
    if (cell % 25 > 0) continue;
    // It reads no pings, and the heartbeat goes by real time.
    slow.ws.pong();
    await host.clock.advance(100);
    await room.post((await room.sit(`Visitor ${cell}`)).body.seat, "leave");
  }
  slow.ws.resume();
  await slow.settle();

  const report = await room.report();
  const messages = slow.all("events");
  expect(messages.map(([n]) => n)).toEqual(messages.map((_, i) => i + 1));
  for (const event of messages.flatMap((message) => message[3])) evolveBoard(slow.snapshot.view, event);
  expect(slow.snapshot.view).toEqual(report.view);
  expect(slow.facts.seats).toEqual(report.seats);
});

test("a client that never reads is dropped at 1 MB unsent, and can resume", async ({ scratch }) => {
  const host = await new TestHost(scratch, { limits: UNLIMITED }).start();
  const room = await host.room({ config: { width: 256, height: 256, mines: 1 }, names: ["Ada", "Ben"] });
  const ben = await host.connect(room, 1);
  ben.ws.pause();
  // Each round sends an opening of 65,000 cells. The system's own buffers fill first.
  for (let round = 0; round < 500 && host.logs.length === 0; round++) {
    ben.ws.pong();
    await room.act(0, open(128, 128));
    await room.post(0, "rematch", { abandon: true });
    await room.post(0, "start");
    await host.clock.advance(500);
  }
  expect(host.logs).toEqual(["dropped a client that does not read"]);
  expect((await host.connect(room, 1)).snapshot).toMatchObject({
    seat: 1,
    match: (await room.report()).match,
  });
});
