import { Packr } from "msgpackr";
import { expect } from "vitest";
import * as Y from "yjs";
import { sameFiles } from "../../../shared/features/studio/codec.ts";
import { CODECS } from "../../../shared/features/studio/codecs.ts";
import { ContentTree } from "../../base/content-tree.ts";
import { CONTENT_FOLDER } from "../../base/package-files.ts";
import { spoiltUpdate } from "../../testing/fuzz-updates.ts";
import { FUZZ_SCALE, Fuzzer } from "../../testing/fuzz.ts";
import { frameOf, Socket } from "../../testing/socket.ts";
import { test } from "../../testing/studio.ts";
import { draftFileOf } from "./draft.ts";
import { Workspace } from "./workspace.ts";

const ROUNDS = 20 * FUZZ_SCALE;
const THINGS = [
  { kind: "role", name: "cat" },
  { kind: "particles", name: "torch" },
  { kind: "sprite", name: "cat" },
  { kind: "scene", name: "Quest market" },
];
const routeOf = ({ kind, name }) => `things/${kind}/${encodeURIComponent(name)}`;

async function connect(studio, thing) {
  const reply = await studio.call("POST", `${routeOf(thing)}/connections`, { name: "Eve" });
  const { processId, roomId, sessionId } = reply.body.reservation;
  const url = `${studio.host.url.replace("http", "ws")}${processId}/${roomId}?sessionId=${sessionId}`;
  const socket = new Socket({ reply, url });
  studio.scratch.defer(() => socket.ws.terminate());
  await socket.next("hello");
  return socket;
}

/** Yjs draws a document's id, which is in every update. Begun here, a draft has the same bytes in every run. */
async function begin(workspace, thing) {
  const [doc, files] = [new Y.Doc(), await workspace.read(thing)];
  doc.clientID = 1;
  CODECS[thing.kind].read(doc, files);
  const head = { lineage: "fuzz", isEdited: false, base: [...files], state: Y.encodeStateAsUpdate(doc) };
  await draftFileOf(workspace, thing).rewrite(head);
  return { doc, files };
}

test("a spoilt update is kept or refused whole, and the draft can still be read, saved and reverted", async ({
  studio,
}) => {
  const { host } = studio;
  const workspace = new Workspace(new ContentTree([studio.folder, CONTENT_FOLDER]));
  const answers = new Set();
  const drafts = [];
  for (const thing of THINGS) {
    const { doc, files } = await begin(workspace, thing);
    const written = (of) => CODECS[thing.kind].write(of, files);
    const friend = await studio.open(thing.kind, thing.name);
    const fuzzer = new Fuzzer(thing.kind);
    let eve = await connect(studio, thing);
    for (let round = 0; round < ROUNDS; round++) {
      const update = spoiltUpdate(fuzzer, doc);
      eve.send("update", update);
      const why = await eve.next("kept", "bye", "refused");
      answers.add(why?.code ?? "kept");
      if (why) eve = await connect(studio, thing);
      else Y.applyUpdate(doc, update);
      if (round % 10 < 9) continue;
      await host.clock.advance(1000);
      await expect.poll(() => sameFiles(written(friend.doc), written(doc))).toBe(true);
      expect((await studio.call("POST", `${routeOf(thing)}/compare`)).status).toBe(200);
    }
    expect([friend.isOnline.value, friend.ended.value]).toEqual([true, null]);
    expect((await studio.call("POST", `${routeOf(thing)}/connections`, { name: "Ben" })).body.vector).toEqual(
      [...Y.encodeStateVector(doc)],
    );
    friend.close();
    drafts.push({ thing, files, written, expected: written(doc) });
  }
  expect(answers).toEqual(new Set(["bad-request", "kept", "too-large", "unavailable"]));

  await host.restart();
  for (const { thing, files, written, expected } of drafts) {
    const ben = await studio.open(thing.kind, thing.name);
    expect(sameFiles(written(ben.doc), expected), thing.kind).toBe(true);
    await ben.revert();
    await expect.poll(() => sameFiles(written(ben.doc), files)).toBe(true);
    await ben.save();
  }
  expect(host.logs).toEqual([]);
});

test("spoilt messages close no room and no other editor's socket", async ({ studio }) => {
  const [thing] = THINGS;
  const friend = await connect(studio, thing);
  const fuzzer = new Fuzzer("studio");
  const show = ["show", { cursor: { x: 1, y: 2 }, tool: "pen", picked: ["a", "b"] }];
  // What MessagePack has and JSON lacks: a 64-bit number, a date, bytes, and lists nested very deep.
  const nested = (depth) =>
    Buffer.concat([frameOf("show", { a: 0 }).subarray(0, -1), Buffer.alloc(depth, 0x91), Buffer.of(0)]);
  const unusual = [
    ...[2n ** 62n, new Date(0), Buffer.of(1)].map((a) => frameOf("show", { a })),
    ...[1990, 5000, 15_000].map(nested),
  ];
  const answers = new Set();
  let eve = await connect(studio, thing);
  for (let batch = 0; batch < ROUNDS; batch++) {
    for (let i = 0; i < 10; i++) eve.ws.send(unusual.pop() ?? fuzzer.frame(show));
    // An update that is refused ends its socket, and one that is kept is answered after all before it.
    eve.ws.send(fuzzer.frame(["update", Buffer.of(0, 0)]));
    eve.send("update", Buffer.of(0, 0));
    const why = await eve.next("kept", "bye");
    for (const { code } of [...eve.all("refused"), why ?? { code: "kept" }]) answers.add(code);
    await eve.close();
    eve = await connect(studio, thing);
  }
  eve.send("show", { tool: "Still here" });
  await expect.poll(() => friend.all("peer").at(-1).presence).toEqual({ tool: "Still here" });
  expect([...answers]).toEqual(expect.arrayContaining(["kept", "bad-request"]));
  expect(answers).not.toContain("internal");
  expect(studio.host.logs).toEqual([]);
});

test("a presence of 4,000 characters is shown; one more, or a short message that stands for a vast one, is refused", async ({
  studio,
}) => {
  const [friend, eve] = [await connect(studio, THINGS[0]), await connect(studio, THINGS[0])];
  const ofLength = (length) => ({ a: "x".repeat(length - '{"a":""}'.length) });
  eve.send("show", ofLength(4000));
  await expect.poll(() => friend.all("peer").at(-1)?.presence).toEqual(ofLength(4000));
  eve.send("show", ofLength(4001));
  expect((await eve.next("refused")).code).toBe("too-large");

  // Each list holds the one before it twice, by reference: 2 to the 28th in all.
  const a = Array.from({ length: 28 }).reduce((list) => [list, list], [1]);
  const vast = new Packr({ structuredClone: true, useRecords: false }).pack({ a });
  eve.ws.send(Buffer.concat([frameOf("show", null).subarray(0, -1), vast]));
  expect((await eve.next("refused")).message).toContain("not a message");
});
