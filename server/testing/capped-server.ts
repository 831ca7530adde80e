// The program that `CappedHost` starts.
import { getHeapStatistics } from "node:v8";
import { matchMaker } from "@colyseus/core";
import { pino } from "pino";
import { SHIPPED_GAMES } from "../app/games.ts";
import { createParea } from "../app/create-parea.ts";
import { openSqliteStore } from "../store/sqlite.ts";
import { TestClock } from "./test-clock.ts";

const { data, content } = JSON.parse(process.argv[2]);
const clock = new TestClock();
const logs = [];
const store = await openSqliteStore(data);
const server = await createParea(
  {
    games: SHIPPED_GAMES,
    features: content ? ["commons", "studio"] : [],
    data,
    content,
    log: pino({ level: "warn" }, { write: (line) => logs.push(JSON.parse(line)) }),
  },
  { store, clock, onNews: (news) => news },
);
const url = await server.listen(0, "127.0.0.1");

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
process.send({ answer: { url, heapLimit: getHeapStatistics().heap_size_limit } });
