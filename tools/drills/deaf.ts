import assert from "node:assert/strict";
import type { WebSocket } from "ws";
import { Crowd } from "./crowd.ts";
import { Host, megabytes, ONE_ADDRESS } from "./host.ts";
import { until } from "./waiting.ts";
import { frameOf, openWire } from "./wire.ts";

const OF_EACH_KIND = 5;
const BEAT_MS = 10;
/** Its refusal names the id, so the answer is as large as the question. */
const LARGE = frameOf("act", { id: "x".repeat(16_000) });
const PING = Buffer.alloc(125);

/** What each kind does on every beat. The last two also say that they are alive. */
const KINDS: ((socket: WebSocket) => void)[] = [
  () => {},
  (socket) => socket.send(LARGE, () => socket.pong()),
  (socket) => {
    for (let i = 0; i < 100; i++) socket.ping(PING);
    socket.pong();
  },
];

/** Clients that stop reading, in rooms where others play on. */
export async function drillDeaf(): Promise<string[]> {
  await using host = await Host.open({ limits: ONE_ADDRESS });
  using crowd = await Crowd.gather(host.api, OF_EACH_KIND);
  crowd.play(300);
  await crowd.progress(500);
  const before = await host.read();

  using open = new DisposableStack();
  for (const { code } of crowd.tables) {
    for (const kind of KINDS) {
      const socket = await openWire(host.api, `matches/${code}/connections`);
      socket.pause();
      const beat = setInterval(() => socket.bufferedAmount === 0 && kind(socket), BEAT_MS);
      socket.on("close", () => clearInterval(beat));
      open.defer(() => socket.terminate());
    }
  }
  let peak = 0;
  const areDropped = async (): Promise<boolean> => {
    const { sockets, heapBytes } = await host.read();
    peak = Math.max(peak, heapBytes);
    return sockets === before.sockets;
  };
  const ms = await until("the deaf to be dropped", areDropped, { seconds: 180, everyMs: 3000 });
  const after = await host.read();
  const audit = await crowd.audit(host.api);
  assert.deepEqual(host.errors, []);
  const heap = [before.heapBytes, peak, after.heapBytes].map(megabytes);
  return [
    `${OF_EACH_KIND * KINDS.length} clients stopped reading, and all were dropped within ${Math.ceil(ms / 1000)} s. ${audit}`,
    `The heap was ${heap[0]} MB before, ${heap[1]} MB at most and ${heap[2]} MB after.`,
  ];
}
