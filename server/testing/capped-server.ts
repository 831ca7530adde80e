// The program that `CappedHost` starts.
import { getHeapStatistics } from "node:v8";
import { matchMaker } from "@colyseus/core";
import { pino } from "pino";
import { partsFor } from "../app/standard-features.ts";
import { hostedGames } from "../games/quest/hosted.ts";
import { startServer } from "../app/create-parea.ts";
import { openSqliteStore } from "../store/sqlite.ts";
import { TestClock } from "./test-clock.ts";

const { data, content } = JSON.parse(process.argv[2]);
const clock = new TestClock();
const logs = [];
const store = await openSqliteStore(data);
const server = await startServer({
  games: hostedGames([]),
  parts: content ? partsFor("serve", { data, content, studio: true }) : [],
  store,
  clock,
  log: pino({ level: "warn" }, { write: (line) => logs.push(JSON.parse(line)) }),
  bind: "127.0.0.1",
  port: 0,
});

const ANSWERS = {
  advance: (ms) => clock.advance(ms),
  logs: () => logs,
  stored: () => store.size(),
  peakResident: () => process.resourceUsage().maxRSS * 1024,
  unsent: ({ roomId, sessionId }) =>
    matchMaker.getLocalRoomById(roomId).clients.get(sessionId)?.ref.bufferedAmount,
};
process.on("message", async ([question, about]) => process.send({ answer: await ANSWERS[question](about) }));
process.on("disconnect", () => process.exit());
process.send({ answer: { url: server.url, heapLimit: getHeapStatistics().heap_size_limit } });
