import { once } from "node:events";
import { expect } from "vitest";
import { WebSocket } from "ws";
import { mines } from "../../shared/games/mines/game.ts";
import { quest } from "../../shared/games/quest/game.ts";
import { ContentTree } from "../base/content-tree.ts";
import { CONTENT_FOLDER } from "../base/package-files.ts";
import { test, TestHost } from "../testing/fixtures.ts";
import { FUZZ_SCALE, Fuzzer } from "../testing/fuzz.ts";
import { call } from "../testing/http.ts";
import { frameOf } from "../testing/socket.ts";
import { commons } from "../features/commons/feature.ts";
import { scenesOf } from "../features/content/scenes.ts";

const ROUNDS = 600 * FUZZ_SCALE;
const [JOIN, LEAVE, INPUT] = [10, 12, 19];

test.for([
  [mines, { level: "expert", lives: 99, seed: "fuzz" }],
  [quest, { seed: "fuzz" }],
])("spoilt messages close no room and no socket, and break no rule: %#", async ([game, config], { host }) => {
  const room = await host.room({ game: game.id, config });
  const socket = await host.connect(room, 0);
  const { view } = socket.snapshot;
  const fuzzer = new Fuzzer(game.id);
  const others = [
    ["chat", { text: "Hello" }],
    ["nonce", { match: socket.snapshot.match, nonce: "0".repeat(32) }],
    ["signal", { kind: "cursor", x: 1, y: 2 }],
    ["clock", 5],
    ["sync", null],
  ];
  const answers = new Set();
  for (let round = 0; round < ROUNDS; round++) {
    // Quest's bot does all that a player does only in a seat that it takes for a bot's.
    const shown = game === quest ? { ...view, seats: [{ ...view.seats[0], bot: true }] } : view;
    const action = game.bot(shown, 0, "strong", fuzzer.random) ?? { type: "begin" };
    const sample = fuzzer.random.chance(0.6)
      ? ["act", { id: `${round}`, action }]
      : fuzzer.random.pick(others);
    socket.ws.send(fuzzer.frame(sample));
    if (round % 10 < 9) continue;
    await host.clock.advance(200);
    socket.send("act", { id: "the end of a batch", action: null });
    for (let why = {}; why.id !== "the end of a batch"; answers.add(why.code))
      why = await socket.next("refused");
    for (const { type, body } of socket.messages.splice(0)) {
      answers.add(type);
      if (type === "events") for (const event of body[3]) game.evolveView(view, event);
    }
  }
  expect([...answers]).toEqual(expect.arrayContaining(["ack", "bad-request", "chat"]));
  expect(host.logs).toEqual([]);
  await host.restart();
  expect((await room.report(0)).view).toEqual(view);
});

test("spoilt messages and inputs close no scene and no socket", async ({ scratch }) => {
  const host = await new TestHost(scratch, {
    features: [commons((services) => scenesOf(new ContentTree([CONTENT_FOLDER]), services))],
  }).start();
  const { processId, roomId, sessionId } = (
    await call(host.url, "POST", "api/world/connections", {
      body: { name: "Eve", scene: "Tavern" },
      headers: { "Parea-Guest": "a secret of sixteen" },
    })
  ).body;
  const socket = new WebSocket(
    `${host.url.replace("http", "ws")}${processId}/${roomId}?sessionId=${sessionId}`,
  );
  scratch.defer(() => socket.terminate());
  await once(socket, "message");
  let heard = "";
  socket.on("message", (frame: Buffer) => (heard += frame.toString()));
  socket.send(Buffer.of(JOIN));

  const fuzzer = new Fuzzer("world");
  const samples = [
    ["say", { text: "Hello" }],
    ["look", { look: 3 }],
    ["knock", { over: "AAAAAAAA" }],
  ];
  for (let round = 0; round < ROUNDS; round++) {
    // Inputs that stand still, since a walker who found the way out would be sent on.
    const input = fuzzer.bytes(Buffer.of(INPUT, 0x80, 0, 0x81, 0));
    if (round % 3 > 0) socket.send(fuzzer.frame(fuzzer.random.pick(samples)));
    else if (input[0] !== LEAVE) socket.send(input.map((byte, i) => (i === 2 || i === 4 ? byte & 1 : byte)));
    if (round % 10 < 9) continue;
    socket.ping();
    await once(socket, "pong");
    await host.clock.advance(10_000);
  }
  socket.send(frameOf("say", { text: "Still here" }));
  await expect.poll(() => heard).toContain("Still here");
  expect(heard).toContain("bad-request");
  expect(heard).not.toContain("internal");
  expect(host.logs).toEqual([]);
});
