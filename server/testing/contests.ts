import { expect } from "vitest";
import { z } from "zod";
import { tally } from "../../shared/core/testing/tally.ts";
import { Device } from "./accounts.ts";
import { guest } from "./fixtures.ts";
import { HttpRoom } from "./http.ts";

/** It ends with its first move, in the outcome that its config names. Points go on the leaderboard "Most". */
export const contest = tally({
  id: "contest",
  config: z.object({
    scores: z.array(z.number()).default([1, 0]),
    teams: z.array(z.string()).default([]),
    result: z.string().default("won"),
    isContest: z.boolean().default(true),
  }),
  seats: () => ({ min: 1, max: 4, joinLate: false }),
  initial: (config) => ({ told: [], seats: [], config }),
  outcome: ({ told, config: { scores, teams, result } }) =>
    told.includes("add")
      ? { result, scores: scores.map((score, seat) => ({ seat, score, team: teams[seat] })), ranked: true }
      : null,
  isContest: (config) => config.isContest,
  feats: ({ config }) =>
    config.scores.flatMap((value, seat) =>
      value > 1 ? [{ board: "Most", measure: "points", seats: [seat], value }] : [],
    ),
});

/** A room in which each name is a guest of that id. */
export async function seated(host, names, config = {}, game = "contest") {
  const room = await HttpRoom.make(host.url, { game, config, names: [], start: false });
  for (const name of names) await room.sit(name, guest(name));
  return room;
}

/** Plays the room's contest, and gives the match's id. */
export async function playOut(room) {
  if ((await room.report(0)).phase === "lobby") await room.post(0, "start");
  await room.act(0, { type: "add" });
  return (await room.report(0)).match;
}

/** A match's standing, once it has been ruled on. */
export async function ruling(host, match) {
  const read = async () => (await new Device(host.url).get(`results/${match}`)).body;
  const look = async () => {
    await host.clock.advance(1000);
    return (await read()).standing;
  };
  await expect.poll(look, { timeout: 20_000, interval: 20 }).not.toBe("pending");
  return read();
}

export async function play(host, names, config) {
  const room = await seated(host, names, config);
  return Object.assign(room, await ruling(host, await playOut(room)));
}
