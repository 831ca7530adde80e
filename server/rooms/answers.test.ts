// A client takes most refusals as final, so none of those may answer a move that is stored.
import { expect, onTestFinished, vi } from "vitest";
import { dice } from "../../shared/core/testing/dice.ts";
import { test, TestHost } from "../testing/fixtures.ts";
import { SocketWriter } from "../transport/socket-writer.ts";
import { LoadedMatch } from "./loaded-match.ts";

const roll = (turn) => ({ type: "roll", turn });

/** A game of dice whose `part` throws once, after it is armed. */
async function table(scratch, part = "decide") {
  const bug = { isArmed: false };
  const game = {
    ...dice,
    [part](...args) {
      if (!bug.isArmed) return dice[part](...args);
      bug.isArmed = false;
      throw new Error("a bug");
    },
  };
  const host = await new TestHost(scratch, { games: [game] }).start();
  const room = await host.room({ game: "dice", names: ["Ada", "Ben"] });
  const ada = await host.connect(room, 0);
  await ada.settle();
  onTestFinished(() => vi.restoreAllMocks());
  return { host, room, ada, bug };
}

test("a resend that waits for a rebuild which fails is told to try again", async ({ scratch }) => {
  const { host, room, ada, bug } = await table(scratch);
  expect(await ada.act("a", roll(0))).toEqual(["a", 2]);
  const read = Promise.withResolvers();
  vi.spyOn(LoadedMatch.prototype, "restore").mockReturnValueOnce(read.promise);
  bug.isArmed = true;
  ada.send("act", { id: "b", action: roll(1) });
  expect(await ada.next("refused")).toMatchObject({ id: "b", code: "rules-failed" });

  ada.send("act", { id: "a", action: roll(0) });
  ada.send("clock", 7);
  await ada.next("clock");
  read.reject(new Error("disk I/O error"));
  expect(await ada.next("refused")).toMatchObject({ id: "a", code: "unavailable" });
  expect(await (await host.connect(room, 0)).act("a", roll(0))).toEqual(["a", 2]);
  expect(host.logs).toEqual(["rules failed", "unexpected error"]);
});

test("a stored move whose news cannot be sent is told to try again", async ({ scratch }) => {
  const { host, room, ada } = await table(scratch);
  vi.spyOn(SocketWriter.prototype, "send").mockImplementationOnce(() => {
    throw new Error("a bug");
  });
  ada.send("act", { id: "a", action: roll(0) });
  expect(await ada.next("refused")).toMatchObject({ id: "a", code: "unavailable" });
  expect(await (await host.connect(room, 0)).act("a", roll(0))).toEqual(["a", 2]);
  expect(host.logs).toEqual(["unexpected error"]);
});

test("a move whose outcome throws is refused, and is not stored", async ({ scratch }) => {
  const { host, room, ada, bug } = await table(scratch, "outcome");
  bug.isArmed = true;
  ada.send("act", { id: "a", action: roll(0) });
  expect(await ada.next("refused")).toMatchObject({ id: "a", code: "rules-failed" });
  expect(await room.report()).toMatchObject({ seq: 1, view: { turn: 0 } });
  expect(await ada.act("b", roll(0))).toEqual(["b", 2]);
  expect(host.logs).toEqual(["rules failed"]);
});

test("a move is acknowledged though the deadline after it throws", async ({ scratch }) => {
  const { host, room, ada, bug } = await table(scratch, "deadline");
  bug.isArmed = true;
  expect(await ada.act("a", roll(0))).toEqual(["a", 2]);
  expect(await room.report()).toMatchObject({ seq: 2, view: { turn: 1 } });
  expect(host.logs).toEqual(["rules failed"]);
});
