import { expect } from "vitest";
import { defineGame, withoutSecrets } from "../../shared/core/define-game.ts";
import { reject, SCREEN } from "../../shared/core/game.ts";
import { verifyReplay } from "../../shared/core/verify.ts";
import { z } from "zod";
import { BOARD, GAMES, guest, open, refused, test as base, TestHost } from "../testing/fixtures.ts";
import { GRACE_MS, HTTP_PRESENCE_MS } from "./presence.ts";

/** Two seats. The first to claim it wins, and spectators can cheer once each. */
const duel = defineGame({
  id: "duel",
  title: "Duel",
  config: z.object({ seats: z.int().default(2) }),
  action: z.object({ type: z.enum(["claim", "cheer"]) }),
  choice: z.object({ hand: z.string().default("right") }),
  spectatorActions: ["cheer"],
  seats: ({ seats }) => ({ min: seats, max: seats, joinLate: false }),
  initial: () => ({ seats: [], winner: null, cheers: [] }),
  decide(state, input, { seat, spectator, emit }) {
    if (input.type === "@start") emit({ seats: input.seats });
    if (input.type === "claim") emit({ winner: seat });
    if (input.type !== "cheer") return;
    if (state.cheers.includes(spectator)) return reject("hoarse", "You have cheered.");
    emit({ cheers: [...state.cheers, spectator] });
  },
  ...withoutSecrets((state, event) => void Object.assign(state, event)),
  outcome: ({ seats, winner }) =>
    winner === null
      ? null
      : {
          result: "won",
          ranked: true,
          scores: seats.map((seat) => ({ seat, score: Number(seat === winner) })),
        },
  isContest: () => true,
});

/** The same, with a word that only the screen is shown. */
const shown = {
  ...duel,
  id: "shown",
  screen: true,
  audience: (_config, viewer) => viewer,
  view: (state, viewer) => ({ ...state, word: viewer === SCREEN ? "swordfish" : "" }),
};

const test = base.extend({
  async host({ scratch }, use) {
    await use(await new TestHost(scratch, { games: [...GAMES, duel, shown] }).start());
  },
});

/** Everybody's token is kept under their name too, since their seats change. */
async function gather(host, names, game = "mines") {
  const room = await host.room({ game, names: [], start: false });
  for (const name of names) room.tokens[name] = (await room.sit(name, guest(name))).body.token;
  return room;
}

const seated = async (room) => (await room.report()).seats.map(({ name }) => name).sort();

async function lead(room, path, body) {
  const { seats, leader } = await room.report();
  return room.post(seats.find(({ seat }) => seat === leader).name, path, body);
}

async function win(room, name) {
  await lead(room, "start");
  expect((await room.act(name, { type: "claim" })).status).toBe(200);
}

async function addScreen(room, by = "Ada") {
  const reply = await room.post(by, "screens");
  room.tokens.screen = reply.body.token;
  return reply;
}

test("the leader picks another game, and the code, seats, chat and bans stay", async ({ host }) => {
  const room = await gather(host, ["Ada", "Bo", "Cy"], "mines");
  await room.post("Ada", "seats/2/kick", { ban: true });
  await room.post("Bo", "chat", { text: "one more" });
  expect(await room.post("Ada", "rematch")).toMatchObject(refused(409, "wrong-phase"));
  expect(await room.post("Bo", "rematch", { game: "duel" })).toMatchObject(refused(403, "not-leader"));
  expect(await room.post("Ada", "rematch", { game: "chess" })).toMatchObject(refused(400, "bad-request"));
  expect((await room.post("Ada", "rematch", { game: "duel", config: { seats: "two" } })).status).toBe(400);
  expect((await room.report()).game).toBe("mines");

  await room.post("Ada", "rematch", { game: "duel" });
  await host.restart();
  expect(await room.report("Bo")).toMatchObject({ game: "duel", seat: 1, bans: 1, config: { seats: 2 } });
  const bo = await host.connect(room, "Bo");
  expect([bo.snapshot.game, (await bo.next("chat"))[0].text]).toEqual(["duel", "one more"]);
});

test("a seat's choice stays for the same game, and bots stay only where a game has them", async ({
  host,
}) => {
  const room = await gather(host, ["Ada"], "duel");
  await room.post("Ada", "choice", { choice: { hand: "left" } });
  await room.post("Ada", "rematch", { game: "duel" });
  expect((await room.report()).seats[0].choice).toEqual({ hand: "left" });
  await room.post("Ada", "rematch", { game: "mines" });
  await room.post("Ada", "bots");
  await room.post("Ada", "rematch", { game: "shown" });
  expect((await room.report()).seats).toMatchObject([{ name: "Ada", choice: { hand: "right" } }]);
});

test("those for whom the game has no seat watch, and play first next time", async ({ host }) => {
  const room = await gather(host, ["Ada", "Bo", "Cy"]);
  const cy = await host.connect(room, "Cy");
  await room.post("Ada", "rematch", { game: "duel" });
  expect(await cy.next("snapshot")).toMatchObject({ game: "duel", seat: null, role: "waiting" });
  // Picking again is no match, so nobody has sat one out.
  await room.post("Ada", "rematch", { game: "shown" });
  expect(await room.report("Cy")).toMatchObject({ seat: null, waiting: ["Cy"] });

  const rounds = [];
  for (const winner of ["Ada", "Cy", "Bo"]) {
    await win(room, winner);
    await lead(room, "rematch");
    rounds.push(await seated(room));
  }
  expect(rounds).toEqual([
    ["Ada", "Cy"],
    ["Bo", "Cy"],
    ["Ada", "Bo"],
  ]);
  const { leader, seat } = await room.report("Ada");
  expect(leader).toBe(seat);

  await lead(room, "rematch", { game: "mines" });
  await cy.settle();
  const own = await room.report("Cy");
  expect(cy.all("snapshot").at(-1)).toMatchObject({ game: "mines", seat: own.seat });
  expect([own.waiting, own.seats.find(({ name }) => name === "Cy").present]).toEqual([[], true]);
});

test("whoever is away loses their seat first, and pushes nobody out later", async ({ host }) => {
  const room = await gather(host, ["Ada", "Bo", "Cy"]);
  await Promise.all(["Ada", "Cy"].map((name) => host.connect(room, name)));
  await host.clock.advance(HTTP_PRESENCE_MS + GRACE_MS);
  await room.post("Ada", "rematch", { game: "duel" });
  await win(room, "Ada");
  await room.post("Ada", "rematch");
  expect(await seated(room)).toEqual(["Ada", "Cy"]);
});

test("somebody who has gone home from the line takes no seat from those who are here", async ({ host }) => {
  const room = await gather(host, ["Ada", "Bo", "Cy"]);
  const [, , cy] = await Promise.all(["Ada", "Bo", "Cy"].map((name) => host.connect(room, name)));
  await room.post("Ada", "rematch", { game: "duel" });
  await win(room, "Ada");
  await cy.close();
  await expect.poll(async () => (await room.report()).spectators).toBe(0);
  await host.clock.advance(GRACE_MS);
  await room.post("Ada", "rematch");
  expect(await seated(room)).toEqual(["Ada", "Bo"]);

  await host.connect(room, "Cy");
  await win(room, "Ada");
  await room.post("Ada", "rematch");
  expect(await seated(room)).toEqual(["Ada", "Cy"]);
});

test("a latecomer gets in line, and can leave it", async ({ host }) => {
  const room = await gather(host, ["Ada", "Bo"], "duel");
  for (const name of ["Cy", "Di"])
    room.tokens[name] = (await room.post(null, "spectators", { name, waits: true }, guest(name))).body.token;
  await room.post("Di", "leave");
  await win(room, "Bo");
  await room.post("Ada", "rematch");
  expect([await seated(room), (await room.report()).waiting]).toEqual([["Ada", "Cy"], ["Bo"]]);
});

test("a game that needs more players says so, and the room goes on", async ({ host }) => {
  const room = await gather(host, ["Ada", "Bo"]);
  await room.post("Ada", "rematch", { game: "duel", config: { seats: 4 } });
  expect((await room.post("Ada", "start")).body.error.message).toBe("This game needs 4 players.");
  await room.post("Ada", "rematch", { game: "mines" });
  expect((await room.post("Ada", "start")).status).toBe(200);
});

test("the tally counts wins over games and restarts, and names each match's replay", async ({ host }) => {
  const room = await gather(host, ["Ada", "Bo"], "duel");
  await win(room, "Bo");
  await room.post("Ada", "rematch");
  await room.post("Ada", "start");
  await room.post("Ada", "rematch", { abandon: true, game: "mines", config: { board: BOARD } });
  await room.post("Ada", "start");
  for (let i = 0; i < 18; i++)
    if (![7, 10].includes(i)) await room.act("Ada", open(i % 6, Math.floor(i / 6)));
  await room.post("Bo", "leave");
  room.tokens.Bob = (await room.sit("Bob", guest("Bo"))).body.token;
  await room.post("Ada", "rematch", { game: "duel" });
  await win(room, "Bob");
  await host.restart();

  const { players, matches } = (await room.report()).tally;
  expect(players).toEqual([
    { name: "Bob", wins: 3, played: 3 },
    { name: "Ada", wins: 1, played: 3 },
  ]);
  expect(matches).toMatchObject([
    { game: "duel", winners: ["Bo"] },
    { game: "mines", result: "won", winners: [] },
    { game: "duel", winners: ["Bob"] },
  ]);
  const replay = await fetch(`${host.url}api/matches/${matches[0].match}/replay`);
  expect(verifyReplay(duel, await replay.json())).toEqual({ status: "verified" });
});

test("a vote closes once all have voted, and a second ballot replaces the first", async ({ host }) => {
  const room = await gather(host, ["Ada", "Bo", "Cy"]);
  const cast = (name, game) => room.post(name, "ballots", { game });
  expect(await cast("Ada", "duel")).toMatchObject(refused(409, "wrong-phase"));
  await room.post("Ada", "vote");
  expect((await room.post("Ada", "vote", { close: true })).body.error.message).toBe("Nobody has voted yet.");
  room.tokens.Sam = (await room.post(null, "spectators")).body.token;
  expect(await cast("Sam", "duel")).toMatchObject(refused(401, "needs-seat"));
  await cast("Ada", "quest");
  await cast("Bo", "quest");
  await cast("Ada", "duel");
  await host.restart();
  expect(await room.report()).toMatchObject({ game: "mines", vote: { chosen: "" } });
  await cast("Cy", "duel");
  expect(await room.report()).toMatchObject({ game: "duel", vote: { chosen: "duel", tied: [] } });
  await room.post("Ada", "start");
  expect((await room.report()).vote).toBeNull();
  expect(await room.post("Ada", "vote")).toMatchObject(refused(409, "wrong-phase"));
});

test("a vote that ties is drawn by lot among the best, and says so", async ({ host }) => {
  const room = await gather(host, ["Ada", "Bo", "Cy"]);
  await room.post("Ada", "vote");
  await room.post("Ada", "ballots", { game: "duel" });
  await room.post("Bo", "ballots", { game: "shown" });
  await room.post("Ada", "vote", { close: true });
  const { game, vote } = await room.report();
  expect(vote).toMatchObject({ chosen: game, tied: ["duel", "shown"] });
  expect(vote.tied).toContain(game);
});

test("a screen takes no seat, can start and pick, and comes back into a locked room", async ({ host }) => {
  const room = await gather(host, []);
  expect((await addScreen(room, null)).status).toBe(201);
  expect(await room.post(null, "screens")).toMatchObject(refused(403, "not-leader"));
  for (const name of ["Ada", "Bo"]) room.tokens[name] = (await room.sit(name)).body.token;
  expect(await room.post("Bo", "screens")).toMatchObject(refused(403, "not-leader"));
  await room.post("Ada", "settings", { locked: true });
  await host.restart();

  const screen = await host.connect(room, "screen");
  expect(screen.snapshot).toMatchObject({ seat: null, role: "screen" });
  expect(await room.report("screen")).toMatchObject({ screen: true, screens: 1, spectators: 0, leader: 0 });
  await room.post("screen", "rematch", { game: "duel" });
  expect((await room.post("screen", "start")).body.phase).toBe("playing");
  for (const path of ["seats/1/kick", "settings", "screens"])
    expect((await room.post("screen", path, {})).status).toBeGreaterThan(400);
  expect(await room.act("screen", { type: "cheer" })).toMatchObject(refused(401, "needs-seat"));
  await room.act("Ada", { type: "claim" });
  expect((await room.report("Ada")).outcome.ranked).toBe(true);

  await room.post("Ada", "settings", { removeScreens: true });
  expect((await screen.next("bye")).message).toBe("This screen has been taken out of the room.");
  expect((await room.post("screen", "rematch")).body.error.code).toBe("seat-gone");
});

test("only the screen gets the screen's view, and a match that one could see is not ranked", async ({
  host,
}) => {
  const room = await gather(host, ["Ada", "Bo"], "shown");
  await room.post("Ada", "start");
  await addScreen(room);
  const sockets = await Promise.all(["screen", "Ada", null].map((who) => host.connect(room, who)));
  expect(sockets.map(({ snapshot }) => snapshot.view.word)).toEqual(["swordfish", "", ""]);
  expect([(await room.report("screen")).view.word, (await room.report()).view.word]).toEqual([
    "swordfish",
    "",
  ]);
  await room.post("screen", "leave");
  await room.act("Ada", { type: "claim" });
  expect((await room.report()).outcome.ranked).toBe(false);

  await room.post("Ada", "rematch");
  await win(room, "Bo");
  expect((await room.report()).outcome.ranked).toBe(true);
});

test("a named spectator sends the actions that the game opens to them, as one person", async ({ host }) => {
  const room = await gather(host, ["Ada", "Bo"], "duel");
  await room.post("Ada", "start");
  const watch = async (name) =>
    (room.tokens.fan = (await room.post(null, "spectators", {}, guest(name))).body.token);
  const cheer = { type: "cheer" };
  expect(await room.act(null, cheer)).toMatchObject(refused(401, "needs-seat"));
  await watch("Ada");
  expect(await room.act("fan", cheer)).toMatchObject(refused(401, "needs-seat"));
  await watch("Sam");
  expect((await room.act("fan", { type: "claim" })).body.error.code).toBe("needs-seat");
  const { seq } = (await room.act("fan", cheer, "first")).body;
  await host.restart();
  expect((await room.act("fan", cheer, "first")).body).toEqual({ seq });
  await watch("Sam");
  expect((await room.act("fan", cheer)).body.error.code).toBe("hoarse");
  await watch("Kim");
  expect(await (await host.connect(room, "fan")).act("a", cheer)).toEqual(["a", seq + 1]);

  await room.act("Bo", { type: "claim" });
  const replay = (await room.get(null, "/replay")).body;
  expect(verifyReplay(duel, replay)).toEqual({ status: "verified" });
  replay.entries[1].input.action.type = "claim";
  expect(verifyReplay(duel, replay).status).toBe("mismatch");
});
