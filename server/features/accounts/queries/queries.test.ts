import { describe, expect } from "vitest";
import { emptyRoom } from "../../../rooms/roster.ts";
import { personOf } from "../../../rooms/identity.ts";
import { BACK_ENDS, test } from "../../../testing/stores.ts";

const DAY = 86_400_000;
const account = (name) => ({ id: `id-${name}`, name, password: "hash" });
const time = (value, seats = [0]) => ({ board: "Sprint", measure: "time", seats, value });
const nobody = { account: null, tokenHashes: [] };

/** Commits a finished match in a room of its own. The token hash of seat 0 in room A is `A0`. */
async function finish(store, code, names, feats, at = 1000) {
  const players = names.map((name, seat) => ({ seat, name }));
  const marks = { guest: null, address: "a" };
  const seats = players.map((player) => ({ ...player, tokenHash: code + player.seat, muted: false, marks }));
  const room = { ...emptyRoom(code, false), seats };
  const waiting = {
    id: `M${code}`,
    code,
    game: "g",
    config: {},
    secret: "",
    nonces: [],
    players: [],
    phase: "lobby",
  };
  await store.createRoom(room, {
    ...waiting,
    outcome: null,
    createdAt: 0,
    startedAt: null,
    finishedAt: null,
  });
  const outcome = { result: "won", scores: [], ranked: true };
  const match = {
    ...waiting,
    players,
    phase: "finished",
    outcome,
    createdAt: 0,
    startedAt: 0,
    finishedAt: at,
  };
  const chat = [{ n: 1, seat: 0, name: names[0], text: "hi" }];
  const { epoch } = await store.claimRoom(code);
  const write = { code, epoch, room: null, matches: [match], entries: [], chat, forgetChatUpTo: 0 };
  await store.commit([write]);
  if (feats) await store.accounts.settleResult(match.id, "ranked", feats);
  return { ...write, chat: [] };
}

/** Each player's next rating, which is ten more than their latest. */
async function tenMore({ accounts }, match) {
  return (await accounts.contestants(match, "g")).map(({ seat, person, latest }) => {
    const rating = (latest?.rating ?? 0) + 10;
    return { seat, person, n: (latest?.n ?? 0) + 1, mu: 25.5, sigma: 8.25, rating, change: 10 };
  });
}

async function lines({ accounts }, board = "Sprint", since = 0) {
  return (await accounts.leaderboardLines("g", board, 20, since)).map(({ rank, names, value }) => [
    rank,
    names.join("+"),
    value,
  ]);
}

describe.for(BACK_ENDS)("accounts on %s", (name) => {
  const withStore = (title, run) => test(title, async ({ backEnd }) => run(await (await backEnd(name))()));

  withStore(
    "a name has one account, in any letter case, also when many ask at once",
    async ({ accounts }) => {
      const made = await Promise.all(
        ["Ζωής", "ΖΩΉΣ", "ζωής", "Ζω\u00adής"].map((each) => accounts.createAccount(account(each), 0)),
      );
      expect(made.filter(Boolean)).toHaveLength(1);
      expect(await accounts.findAccount("ΖωΉς")).toMatchObject({ password: "hash" });
      expect(await accounts.findAccount("Ada")).toBeNull();
    },
  );

  withStore(
    "a session lapses after 90 days without use, and a new password ends the others",
    async ({ accounts }) => {
      const ada = account("Ada");
      await accounts.createAccount(ada, 0);
      for (const token of ["used", "idle", "other"]) await accounts.openSession(token, ada, 0);
      for (const token of ["used", "other"]) expect(await accounts.useSession(token, 89 * DAY)).toEqual(ada);
      expect(await accounts.useSession("idle", 91 * DAY)).toBeNull();
      await accounts.changePassword(ada.id, "new", "used");
      expect(await accounts.useSession("used", 91 * DAY)).toMatchObject({ password: "new" });
      expect(await accounts.useSession("other", 91 * DAY)).toBeNull();
      expect(await accounts.openSession("checked against the old password", ada, 0)).toBe(false);
    },
  );

  withStore("of many guesses at once, only the burst gets through", async ({ accounts }) => {
    const rate = { burst: 3, everyMs: 1000 };
    const waits = await Promise.all(Array.from({ length: 8 }, () => accounts.takeGuess("k", rate, 0)));
    expect(waits.toSorted((a, b) => a - b)).toEqual([0, 0, 0, 1000, 1000, 1000, 1000, 1000]);
    expect([await accounts.takeGuess("k", rate, 1000), await accounts.takeGuess("k", rate, 1000)]).toEqual([
      0, 1000,
    ]);
  });

  withStore("a result is taken by one asker, again after its lease, and settled once", async (store) => {
    const { accounts } = store;
    await finish(store, "A", ["Ada"]);
    const taken = await Promise.all([1, 2, 3].map(() => accounts.takePending(10, 100)));
    expect(taken.filter(Boolean)).toEqual([{ match: "MA", tries: 1 }]);
    expect(await accounts.takePending(100, 200)).toEqual({ match: "MA", tries: 2 });
    expect(await accounts.hasBotMoves("MA")).toBe(false);
    await Promise.all([1, 2].map(() => accounts.settleResult("MA", "ranked", [time(5)])));
    expect(await accounts.takePending(999, 1000)).toBeNull();
    expect(await accounts.leaderboardNames()).toEqual([
      { game: "g", board: "Sprint", measure: "time", feats: 1 },
    ]);
  });

  test("of two processes, one rates a match, and neither builds on a rating that has changed", async ({
    backEnd,
  }) => {
    const open = await backEnd(name);
    const store = await open();
    const both = [store, name === "SQLite" ? store : await open()];
    await finish(store, "A", ["Ada", "Bo"]);
    await finish(store, "B", ["Bo", "Ada"]);
    await finish(store, "C", ["Ada", "Bo"]);
    const first = await tenMore(store, "MA");
    await Promise.all(both.map(({ accounts }) => accounts.settleResult("MA", "no-feat", [], first)));

    const rivals = ["MB", "MC"];
    const next = await Promise.all(rivals.map((match) => tenMore(store, match)));
    const settled = await Promise.all(
      both.map(({ accounts }, i) => accounts.settleResult(rivals[i], "ranked", [time(1)], next[i])),
    );
    expect(settled.filter(Boolean)).toHaveLength(1);
    const late = rivals[settled.indexOf(false)];
    expect(await store.accounts.readResult(late)).toMatchObject({
      standing: "pending",
      scores: [],
      ratings: [],
    });
    expect(await store.accounts.settleResult(late, "no-feat", [], await tenMore(store, late))).toBe(true);
    expect(await store.accounts.ratingHistories(first[0].person, ["g", "other"], 2)).toMatchObject([
      { game: "g", rating: 30, matches: 3, history: [{ rating: 20 }, { rating: 30 }] },
    ]);
  });

  withStore("a rating joins an account, outlasts its matches, and goes with the account", async (store) => {
    const { accounts, upkeep } = store;
    for (const code of ["A", "B"]) {
      await finish(store, code, ["Ada", "Bo"]);
      await accounts.settleResult(`M${code}`, "no-feat", [], await tenMore(store, `M${code}`));
    }
    await accounts.claimSeats(
      "ada",
      ["A", "B"].map((code) => ({ code, tokenHash: `${code}0` })),
      0,
    );
    const ratings = () => accounts.ratingHistories(personOf("ada"), ["g"], 9);
    expect(await ratings()).toMatchObject([{ history: [{ rating: 10 }, { rating: 20 }] }]);
    await upkeep.forgetRooms(Date.now() + DAY);
    expect(await upkeep.forgetMatches(DAY)).toBe(2);
    expect(await ratings()).toMatchObject([{ rating: 20, matches: 2, history: [{ rating: 20 }] }]);
    await accounts.deleteAccount("ada");
    expect(await ratings()).toEqual([]);
  });

  withStore("a fenced write leaves no result", async (store) => {
    const write = await finish(store, "A", ["Ada"], []);
    await store.claimRoom("A");
    expect(await store.commit([{ ...write, matches: [{ ...write.matches[0], id: "LATE" }] }])).toEqual(["A"]);
    expect(await store.accounts.takePending(0, 1)).toBeNull();
  });

  withStore("a board has each entrant's best, and equal values share a rank", async (store) => {
    const points = (value) => ({ board: "Hoard", measure: "points", seats: [0, 1], value });
    const win = (seat) => ({ board: "Duel", measure: "wins", seats: [seat], value: 1 });
    await finish(store, "A", ["Ada", "Bo"], [time(50), time(30, [1]), points(7), win(1)], 1);
    await finish(store, "B", ["bo", "ADA"], [time(40), time(30, [1]), points(9), win(1)], 2);
    await finish(store, "C", ["Cy", "Ada"], [time(0), time(99, [1]), points(8), win(1)], 3);
    expect(await lines(store)).toEqual([
      [1, "Cy", 0],
      [2, "Bo", 30],
      [2, "ADA", 30],
    ]);
    expect(await lines(store, "Hoard")).toEqual([
      [1, "bo+ADA", 9],
      [2, "Cy+Ada", 8],
    ]);
    expect(await lines(store, "Duel")).toEqual([
      [1, "Ada", 2],
      [2, "Bo", 1],
    ]);
    expect(await lines(store, "None")).toEqual([]);

    expect(await lines(store, "Sprint", 2)).toEqual([
      [1, "Cy", 0],
      [2, "ADA", 30],
      [3, "bo", 40],
    ]);
    expect(await lines(store, "Duel", 3)).toEqual([[1, "Ada", 1]]);
    await store.accounts.claimSeats("cy", [{ code: "C", tokenHash: "C0" }], 0);
    const own = (board) => store.accounts.ownEntrants({ game: "g", board, since: 0 }, "nobody", "cy");
    const [, team] = await store.accounts.leaderboardPlaces({ game: "g", board: "Hoard", since: 0 }, 9);
    expect([await own("Hoard"), await own("Duel")]).toEqual([[team.entrant], []]);
  });

  withStore("claimed seats bring their past, and no second account gets them", async (store) => {
    const { accounts } = store;
    for (const [i, code] of ["A", "B", "C"].entries())
      await finish(store, code, [`Ada ${code}`], [time(10 + i)]);
    const seats = ["A", "B"].map((code) => ({ code, tokenHash: `${code}0` }));
    await accounts.claimSeats("ada", [...seats, ...seats, { code: "C", tokenHash: "made up" }], 5);
    await accounts.claimSeats("eve", seats, 6);
    expect(await lines(store)).toEqual([
      [1, "Ada A", 10],
      [2, "Ada C", 12],
    ]);
    expect((await accounts.seatedRooms("ada")).map(({ room }) => room.code).toSorted()).toEqual(["A", "B"]);
    expect(await accounts.seatedRooms("eve")).toEqual([]);
    expect(await accounts.heldTokens("ada", "A")).toEqual([{ tokenHash: "A0", banKey: "a" }]);

    const asker = { account: "ada", tokenHashes: ["B0", "C0"] };
    const first = await accounts.pastResults(asker, null, 2);
    expect(first).toMatchObject([{ match: "MC", ownSeats: [0], feats: [time(12)] }, { match: "MB" }]);
    expect(await accounts.pastResults(asker, first[1], 2)).toMatchObject([{ match: "MA" }]);
    expect(await accounts.countResults(asker)).toEqual([{ game: "g", matches: 3 }]);
    expect(await accounts.pastResults(nobody, null, 2)).toEqual([]);
  });

  withStore("a deleted room's scored matches still join an account", async (store) => {
    const { accounts } = store;
    await finish(store, "A", ["Ada"], [time(1)]);
    expect(await store.upkeep.forgetRooms(Date.now() + DAY)).toEqual(["A"]);
    await accounts.claimSeats(
      "eve",
      [
        { code: "B", tokenHash: "A0" },
        { code: "A", tokenHash: "made up" },
      ],
      0,
    );
    await accounts.claimSeats("ada", [{ code: "A", tokenHash: "A0" }], 0);
    const past = (id) => accounts.pastResults({ account: id, tokenHashes: [] }, null, 9);
    expect([await past("ada"), await past("eve")]).toMatchObject([[{ match: "MA", feats: [time(1)] }], []]);
    expect(await accounts.heldTokens("eve", "A")).toEqual([]);
  });

  withStore(
    "the token of a room that has moved away claims nothing, however long ago it left",
    async (store) => {
      const { accounts } = store;
      const write = await finish(store, "A", ["Ada"], [time(1)]);
      const move = { stage: "gone", to: "http://127.0.0.1:1/", link: null };
      await store.commit([{ ...write, room: { ...(await store.readRoom("A")), move } }]);
      for (const before of [0, Date.now() + DAY]) {
        await store.upkeep.forgetRooms(before);
        await accounts.claimSeats(
          "eve",
          ["A", "B"].map((code) => ({ code, tokenHash: "A0" })),
          0,
        );
        await accounts.deleteAccount("eve");
        expect(await lines(store)).toEqual([[1, "Ada", 1]]);
      }
    },
  );

  withStore(
    "a removed name leaves boards, replays, seats and chat, and cannot be written back",
    async (store) => {
      const rude = '100% "r\\ude"_';
      const write = await finish(store, "A", [rude, "Bo"], [time(1, [0, 1])]);
      await finish(store, "B", [rude.toUpperCase()], [time(2)]);
      expect(await store.accounts.removeName(rude)).toEqual({ matches: 1, rooms: ["A"] });
      expect(await store.commit([write])).toEqual(["A"]);
      const renamed = [{ name: "(name removed)" }, { name: "Bo" }];
      expect(await store.claimRoom("A")).toMatchObject({
        room: { seats: renamed },
        match: { players: renamed },
        chat: [renamed[0]],
      });
      expect(await lines(store)).toEqual([
        [1, "(name removed)+Bo", 1],
        [2, rude.toUpperCase(), 2],
      ]);
      expect(await store.accounts.removeName("%")).toEqual({ matches: 0, rooms: [] });
    },
  );

  withStore(
    "a removed score makes way for the next best, and one not yet verified never shows",
    async (store) => {
      await finish(store, "A", ["Ada"], [time(1)]);
      await finish(store, "B", ["Ada"], [time(2)]);
      await finish(store, "C", ["Ada"]);
      expect([await store.accounts.removeScore("MA"), await store.accounts.removeScore("MC")]).toEqual([
        1, 0,
      ]);
      await store.accounts.settleResult("MC", "ranked", [time(0)]);
      expect(await lines(store)).toEqual([[1, "Ada", 2]]);
    },
  );

  withStore("a deleted account takes its own scores along, and leaves its team's", async (store) => {
    const { accounts } = store;
    const ada = account("Ada");
    await accounts.createAccount(ada, 0);
    await accounts.openSession("s", ada, 0);
    await finish(store, "A", ["Ada", "Bo"], [time(1), time(2, [1]), time(3, [0, 1])]);
    await accounts.claimSeats(ada.id, [{ code: "A", tokenHash: "A0" }], 0);
    await accounts.deleteAccount(ada.id);
    expect(await lines(store)).toEqual([
      [1, "Bo", 2],
      [2, "(name removed)+Bo", 3],
    ]);
    expect([await accounts.findAccount("Ada"), await accounts.useSession("s", 0)]).toEqual([null, null]);
    expect(await accounts.pastResults({ account: ada.id, tokenHashes: ["A0"] }, null, 9)).toEqual([]);
  });

  withStore(
    "each ticket goes to one party, and a party that got no room is taken again",
    async ({ accounts }) => {
      const sizes = { g: { least: 2, most: 4 } };
      const tokens = Array.from({ length: 9 }, (_, i) => `t${i}`);
      for (const [at, tokenHash] of tokens.entries())
        await accounts.addTicket({ tokenHash, game: "g", name: "N", address: "a", guest: tokenHash }, at);
      const parties = async (at) =>
        (await Promise.all(tokens.map((token) => accounts.showTicket(token, sizes, at))))
          .map(({ party }) => party)
          .filter((party) => party.length > 0);
      const taken = await parties(4000);
      expect(taken.map((party) => party.length).toSorted((a, b) => a - b)).toEqual([2, 3, 4]);
      expect(
        taken
          .flat()
          .map(({ tokenHash }) => tokenHash)
          .toSorted((a, b) => a.localeCompare(b)),
      ).toEqual(tokens);

      const [lost, ...seated] = taken;
      for (const party of seated) await accounts.seatTickets(party, 4000, "ROOM");
      expect(await parties(13_000)).toEqual([]);
      expect(await parties(14_000)).toEqual([lost]);
      expect(await accounts.seatTickets(lost, 4000, "TOO LATE")).toEqual([]);
      await accounts.dropLapsedTickets(200_000);
      expect(await accounts.showTicket("t0", sizes, 200_000)).toBeNull();
    },
  );
});
