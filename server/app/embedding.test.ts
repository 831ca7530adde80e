import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import express from "express";
import { expect } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { spies } from "../../shared/core/testing/spies.ts";
import { refused, test } from "../testing/fixtures.ts";
import { call, HttpRoom } from "../testing/http.ts";
import { Socket } from "../testing/socket.ts";
import { as, spiesHost, spiesRoom, win } from "../testing/spies.ts";
import { createParea } from "./create-parea.ts";

test.for(["/play", "/"])(
  "under %s of an app it takes its own requests and sockets, and no others",
  async (path, { scratch }) => {
    const parea = await createParea({ games: [spies], data: scratch.folder(), path });
    scratch.defer(() => parea.close());
    const app = express().use(express.json(), parea.handler, (request, response) =>
      response.send(`app ${request.url}`),
    );
    const server = app.listen(0, "127.0.0.1");
    scratch.defer(() => server.close().closeAllConnections());
    new WebSocketServer({ server, path: "/news" }).on("connection", (socket) => socket.close(4000));
    await parea.attach(server);
    const origin = `http://127.0.0.1:${server.address().port}`;
    const news = async () => (await once(new WebSocket(`${origin.replace("http", "ws")}/news`), "close"))[0];

    const url = `${origin}${path.replace(/\/?$/, "/")}`;
    const socket = new Socket(await Socket.url(await spiesRoom(url), 0, "ws/"));
    expect((await socket.next("snapshot")).seq).toBe(1);
    const parsedAlready = { body: { game: "spies" }, headers: { "Content-Type": "application/json" } };
    expect((await call(url, "POST", "api/matches", parsedAlready)).status).toBe(201);
    for (const own of ["/", "/api/users", "/playground/api/games"])
      expect((await call(origin, "GET", own)).text).toBe(`app ${own}`);
    expect(await news()).toBe(4000);

    await parea.close();
    expect((await socket.next("bye")).code).toBe("unavailable");
    expect(await news()).toBe(4000);
  },
);

test("it leaves the process's signals alone, and once it is closed the process ends by itself", ({
  scratch,
}) => {
  const program = `
    import { createParea } from "${import.meta.resolve("./create-parea.ts")}";
    import { spies } from "${import.meta.resolve("../../shared/core/testing/spies.ts")}";
    const listeners = () => ["SIGINT", "SIGTERM", "SIGUSR2", "uncaughtException", "unhandledRejection"].map((name) => process.listenerCount(name)).join();
    const before = listeners();
    const parea = await createParea({ games: [spies], data: import.meta.dirname, onMatchEnd() {} });
    const url = await parea.listen(0);
    const code = await parea.makeRoom({ game: "spies" });
    await fetch(url + "api/matches/" + code + "/connections", { method: "POST" });
    console.log(listeners() === before);
    await parea.close();
    setTimeout(() => console.log("kept alive by", process.getActiveResourcesInfo()), 10_000).unref();`;
  const file = join(scratch.folder(), "program.mjs");
  writeFileSync(file, program);
  const { stdout, stderr, status } = spawnSync(process.execPath, [file], { encoding: "utf8" });
  expect({ stdout, stderr, status }).toEqual({ stdout: "true\n", stderr: "", status: 0 });
});

test.for([
  [{ games: [] }, '"games": Give at least one game.'],
  [{ games: [{ id: "x" }] }, '"games.0": Give what defineGame returns'],
  [{ path: "play" }, '"path": Give a path such as /play.'],
  [{ onMatchEnded() {} }, 'There is no option "onMatchEnded".'],
  [{ identify: "cookie" }, '"identify": Give a function.'],
  [{ features: ["acounts"] }, '"features.0"'],
  [{ limits: { seats: -1 } }, '"limits.seats"'],
  [{ database: "mysql://user:secret@db" }, /^"database" needs a URL(?!.*secret)/],
  [{ redis: "redis://cache" }, '"redis" needs "database"'],
  [{ adopt: "link" }, '"adopt" needs the feature "transfer"'],
])("a wrong option fails by its name: %j", async ([options, words], { scratch }) => {
  await expect(
    createParea(Object.assign({ games: [spies], data: scratch.folder() }, options)),
  ).rejects.toThrow(words);
});

test("the program makes a room, seats people, reads the match and closes the room", async ({ scratch }) => {
  const { parea, url } = await spiesHost(scratch);
  const room = new HttpRoom(url, await parea.makeRoom({ game: "spies" }));
  await expect(parea.start(room.code)).rejects.toMatchObject({ code: "too-few-players" });
  for (const who of [
    { name: "Ada", id: "ada" },
    { name: "Bo", choice: { team: "blue" } },
  ])
    room.tokens.push((await parea.seat(room.code.toLowerCase(), who)).token);
  room.headers[0] = as("ada").headers;
  await parea.start(room.code);
  const { match, view } = await parea.readMatch(room.code);
  expect(view).toEqual({ teams: { 0: "red", 1: "blue" }, words: {}, winner: null });

  await win(room);
  await parea.closeRoom(room.code);
  expect(await room.get(0)).toMatchObject(refused(404, "not-found"));
  expect(await parea.readMatch(match)).toMatchObject({ phase: "finished", outcome: { result: "red" } });
  expect(await parea.readSave("spies", "ada")).toEqual({ played: 1, won: 1 });
  await expect(parea.makeRoom({ game: "chess" })).rejects.toThrow('no game "chess"');
});
