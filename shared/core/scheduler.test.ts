import { describe, expect, test } from "vitest";
import { reject } from "./game.ts";
import { LocalRoom } from "./local-room.ts";
import { Match } from "./match.ts";
import { MOST_DEADLINES_RUNNING } from "./scheduler.ts";
import { playOut } from "./simulate.ts";
import { checkGame } from "./testing/conformance.ts";
import { tally } from "./testing/tally.ts";

/** A started match of two, and the journal and complaints that follow. */
function roomOf(game, second = {}) {
  const match = new Match(game, {}, new Uint8Array(32));
  const [journal, complaints] = [[], []];
  const sitters = [
    { seat: 0, presence: "here" },
    { seat: 1, presence: "here", ...second },
  ];
  const room = new LocalRoom(match, sitters, {
    think: () => ({ type: "add" }),
    complain: (message) => complaints.push(message),
    play(input, seat, time) {
      const step = match.play(input, seat, time);
      if (step.entry) journal.push(`${time} ${input.type}`);
      return step;
    },
  });
  room.start();
  journal.length = 0;
  const runUntil = (time) => {
    while (room.step(time));
  };
  return { room, journal, complaints, runUntil };
}

const told = (state, type) => state.told.filter((each) => each === type).length;

describe("deadlines", () => {
  test("one that is given twice running is told twice", () => {
    const twice = tally({ deadline: (state) => (told(state, "@deadline") < 2 ? 1000 : null) });
    const { journal, complaints, runUntil } = roomOf(twice);
    runUntil(5000);
    expect([journal, complaints]).toEqual([["1000 @deadline", "1000 @deadline"], []]);
  });

  test.for([
    ["emits each time", undefined, MOST_DEADLINES_RUNNING, "200 times running"],
    ["emits nothing", () => "ignore", 1, "emitted nothing"],
    ["is rejected", () => reject("no", "Not now."), 0, "refused: Not now."],
  ])("one that never moves on and %s is stopped, until there is another move", ([, on, entries, cause]) => {
    const game = tally({ deadline: () => 1000 }, { "@deadline": on });
    const { room, journal, complaints, runUntil } = roomOf(game);
    runUntil(Infinity);
    expect([journal.length, complaints]).toEqual([entries, [expect.stringContaining(cause)]]);
    room.play({ type: "add" }, 0);
    expect([room.step(), room.step()]).toEqual([true, false]);
    expect(() => checkGame(game, { configs: [{}] })).toThrow("does not move on");
  });

  test("two that take turns in the past are stopped too", () => {
    const { journal, complaints, runUntil } = roomOf(
      tally({ deadline: (state) => 1000 - (state.told.length % 2) }),
    );
    runUntil(Infinity);
    expect([journal.length, complaints.length]).toEqual([MOST_DEADLINES_RUNNING + 1, 1]);
  });

  test("one that is no time is a fault, and one that never comes is none", () => {
    expect(() => roomOf(tally({ deadline: () => NaN })).room.next()).toThrow("NaN is no time");
    expect(roomOf(tally({ deadline: () => Infinity })).room.next()).toBeNull();
  });

  test("any number that are overdue are told, as long as each is later", () => {
    const { room, journal, complaints } = roomOf(tally({ deadline: (state) => state.told.length }));
    room.now = 1000;
    room.catchUp();
    expect([journal.length, complaints]).toEqual([1000, []]);
  });
});

describe("bots", () => {
  test("one whose move is refused tries again at its pace", () => {
    let refusals = 1;
    const game = tally({}, { add: () => (refusals-- > 0 ? reject("no", "Not yet.") : undefined) });
    const { journal, complaints, runUntil } = roomOf(game, { bot: "fair" });
    runUntil(2400);
    expect(journal).toEqual(["1600 add", "2400 add"]);
    expect(complaints).toEqual(["The bot in seat 1 made no move, and will try again (Not yet.)"]);
  });

  test("one that is always refused tries less and less often, and a playout gives it up", () => {
    const game = tally({ botPace: () => 0 }, { add: () => reject("no", "Never.") });
    const { room, complaints, runUntil } = roomOf(game, { bot: "fair" });
    runUntil(1500);
    expect([room.now, complaints.length]).toEqual([1500, 5]);
    expect(playOut(game, { config: {}, seed: "", players: 2, strength: "fair", mostEntries: 9 })).toBeNull();
  });

  test("bots and deadlines wait while nobody is here", () => {
    const { room } = roomOf(tally({ deadline: () => 5, standIns: () => [1] }));
    for (const sitter of room.sitters) sitter.presence = "missing";
    expect(room.next()).toBeNull();
  });
});

test("news of a seat that the rules refuse is told again after the next move or change, and not before", () => {
  let asked = 0;
  const { room } = roomOf(tally({}, { "@away": () => (asked++, reject("no", "Stay.")) }));
  for (const presence of ["away", "away", "here", "away"]) {
    room.sitters[1].presence = presence;
    room.catchUp();
  }
  expect(asked).toBe(2);
  room.play({ type: "add" }, 0);
  room.catchUp();
  expect(asked).toBe(3);
});

test("the conformance suite seats nobody whom the rules turn away, and keeps a seat that they will not let go", () => {
  const no = () => reject("no", "No.");
  const entries = checkGame(tally({}, { "@join": no, "@leave": no }), { configs: [{}] }).flatMap((replay) => {
    const { seats } = replay.entries[0].input;
    return replay.entries.map(({ seat, input }) => ({
      isStranger: seat !== null && !seats.includes(seat),
      input,
    }));
  });
  expect(entries.filter(({ isStranger }) => isStranger)).toEqual([]);
  expect(entries.map(({ input }) => input.type)).toContain("@away");
});
