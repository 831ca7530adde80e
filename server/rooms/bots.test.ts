import { expect } from "vitest";
import { refused, test } from "../testing/fixtures.ts";

const turnOf = async (room) => (await room.report()).view.turn;

test("a bot takes its turns at the game's pace, also after a restart, but not in an empty room", async ({
  host,
}) => {
  const room = await host.room({ game: "dice", config: { turnMs: 1e9 }, start: false });
  expect((await room.post(0, "bots", { strength: "weak" })).body).toEqual({ seat: 1 });
  expect(await room.post(0, "bots")).toMatchObject(refused(409, "full"));
  await room.post(0, "start");
  await room.act(0, { type: "roll", turn: 0 });
  await host.clock.advance(799);
  expect(await turnOf(room)).toBe(1);
  await host.clock.advance(1);
  expect(await turnOf(room)).toBe(2);

  await room.act(0, { type: "roll", turn: 2 });
  await host.restart();
  await turnOf(room);
  await host.clock.advance(5000);
  expect(await turnOf(room)).toBe(3);
  await host.connect(room, 0);
  await host.clock.advance(800);
  expect(await turnOf(room)).toBe(4);
});

test("a bot makes way for a person, and never leads", async ({ host }) => {
  const room = await host.room({ game: "dice", start: false });
  await room.post(0, "bots");
  expect(await room.post(0, "settings", { leader: 1 })).toMatchObject(refused(400, "bad-request"));
  expect(await room.report()).toMatchObject({
    vacancy: true,
    botVacancy: false,
    seats: [{ bot: "" }, { bot: "strong" }],
  });
  await room.sit("Ben");
  expect((await room.report()).seats.map(({ name }) => name)).toEqual(["Ada", "Ben"]);
});

test("a bot covers for a player who is away, and hands the hero back", async ({ host }) => {
  const room = await host.room({
    game: "quest",
    config: { mode: "classic", map: "cc" },
    names: ["Ada", "Ben"],
  });
  const [, ben] = [await host.connect(room, 0), await host.connect(room, 1)];
  const party = async () => (await room.report()).view;
  for (const seat of [0, 1])
    await room.act(seat, { type: "recruit", name: `Hero ${seat}`, class: "paladin" });
  await room.act(0, { type: "begin" });
  for (let step = 0; !(await party()).battle; step++)
    await room.act(0, { type: "move", direction: step % 2 ? "left" : "right" });

  await ben.close();
  await expect.poll(async () => (await room.report()).seats[1].present).toBe(false);
  await host.clock.advance(11_000);
  expect((await party()).battle.choices).toMatchObject([null, { do: "attack" }]);
  await host.connect(room, 1);
  await room.act(0, { type: "choose", hero: 0, round: 1, choice: { do: "attack", target: 0 } });
  await host.clock.advance(11_000);
  expect((await party()).battle).toMatchObject({ rounds: 2, choices: [null, null] });
});
