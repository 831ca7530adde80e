// An Express app like any other. Parea lives under /play.
import { mkdir, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { parseArgs } from "node:util";
import express from "express";
import { createParea, type MatchEnd } from "parea/server";
import { WebSocketServer } from "ws";
import game from "./rules.ts";
import { signIn, userOf } from "./sign-in.ts";

const { values: flags } = parseArgs({
  options: {
    port: { type: "string", default: "3000" },
    bind: { type: "string", default: "127.0.0.1" },
    data: { type: "string", default: "parea-data/app" },
    dev: { type: "boolean" },
  },
});

const app = express();
const server = createServer(app);

// A WebSocket of the app's own, which tells everybody of each result.
const news = new WebSocketServer({ server, path: "/news" });

/** Parea calls this until it returns, also after a crash. Writing by the match's id makes a second call harmless. */
async function recordResult(ended: MatchEnd): Promise<void> {
  const folder = join(flags.data, "results");
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, `${ended.match}.json`), JSON.stringify(ended));

  const names = ended.players.map(({ name }) => name).join(" and ");
  for (const client of news.clients) client.send(`${names} have finished a match.`);
}

const parea = await createParea({
  games: [game],
  data: flags.data,
  path: "/play",
  publicUrl: process.env.PUBLIC_URL,
  identify: userOf,
  onMatchEnd: recordResult,
});

app.use(signIn(flags.data));
app.use(parea.handler);
if (flags.dev) {
  const vite = await import("vite");
  app.use((await vite.createServer({ server: { middlewareMode: true } })).middlewares);
} else {
  app.use(express.static("dist"));
}

server.listen(Number(flags.port), flags.bind);
await parea.attach(server);
console.log(`Open http://127.0.0.1:${(server.address() as AddressInfo).port}/`);

for (const signal of ["SIGINT", "SIGTERM"]) {
  process.on(signal, () => parea.close().then(() => process.exit()));
}
