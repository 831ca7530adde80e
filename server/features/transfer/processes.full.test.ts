// Moves between real processes, which are killed.
import { expect } from "vitest";
import { LIMITS } from "../../../shared/core/limits.ts";
import { Match } from "../../../shared/core/match.ts";
import { readReplay } from "../../../shared/core/replay.ts";
import { verifyReplay } from "../../../shared/core/verify.ts";
import { matchSeed } from "../../../shared/core/seed.ts";
import { mines } from "../../../shared/games/mines/game.ts";
import { openSqliteStore } from "../../store/sqlite.ts";
import { BOARD, flag, open } from "../../testing/fixtures.ts";
import { HostProcess, PAREA } from "../../testing/host-process.ts";
import { call, HttpRoom } from "../../testing/http.ts";
import { adoptLink, cutAt, CUTS, goBetween } from "../../testing/transfers.ts";
import { needs, Redis } from "../../testing/programs.ts";
import { test } from "../../testing/stores.ts";

const at = (host, room) => Object.assign(new HttpRoom(host.url, room.code), { tokens: room.tokens });

async function playing(scratch) {
  const sender = await new HostProcess(scratch).start();
  const room = await HttpRoom.make(sender.url, { config: { board: BOARD }, names: ["Ada", "Ben"] });
  await room.act(0, open(0, 0));
  return { sender, room };
}

async function ableToGoOn(room, ...hosts) {
  const replies = await Promise.all(hosts.map((host) => at(host, room).act(1, flag(1, 1), "flag")));
  return hosts.filter((_, i) => replies[i].status === 200);
}

async function expectVerifiedEnd(room) {
  for (const [y, row] of BOARD.split("\n").entries()) {
    for (let x = 0; x < row.length; x++) if (row[x] === ".") await room.act(0, open(x, y), `${x},${y}`);
  }
  expect(verifyReplay(mines, readReplay((await room.get(0, "/replay")).body))).toEqual({
    status: "verified",
  });
}

test.for([...CUTS, ["after", "activate"]])(
  "both hosts are killed %s %s: at most one can go on, and after a retry exactly one",
  async ([when, step], { scratch }) => {
    const { sender, room } = await playing(scratch);
    const between = await goBetween(scratch, sender.url);
    const receiver = new HostProcess(scratch, { flags: ["--adopt", await adoptLink(room, 1, between.url)] });
    const kill = () => Promise.all([sender.stop("SIGKILL"), receiver.stop("SIGKILL")]);
    const killed = Promise.withResolvers();
    between.meddle = cutAt(when, step, () => kill().then(killed.resolve));
    await receiver.start().then(kill, () => killed.promise);

    between.meddle = () => null;
    const plain = new HostProcess(scratch, { data: receiver.data });
    await Promise.all([sender.start(), plain.start()]);
    const wasFenced = step !== "check" && `${when} ${step}` !== "before fence";
    expect(await ableToGoOn(room, sender, plain)).toEqual(
      step === "activate" ? [plain] : wasFenced ? [] : [sender],
    );
    await plain.stop();

    between.meddle = (_step, forward) => forward();
    await receiver.start();
    expect(await ableToGoOn(room, sender, receiver)).toEqual([receiver]);
    await expectVerifiedEnd(at(receiver, room));
  },
);

test(
  "a match at the journal's limit moves whole, also after Ctrl-C halfway",
  { timeout: 600_000 },
  async ({ scratch }) => {
    const { sender, room } = await playing(scratch);
    await sender.stop();
    const store = await openSqliteStore(sender.data);
    const { epoch, match } = await store.claimRoom(room.code);
    const runner = new Match(mines, match.config, matchSeed(match.config, match.secret, []));
    for (const entry of await store.readEntries(match.id, 0, 100)) runner.restore(entry);
    while (runner.seq < LIMITS.journalEntries) {
      const entries = Array.from(
        { length: Math.min(20_000, LIMITS.journalEntries - runner.seq) },
        (_, i) => ({
          match: match.id,
          entry: {
            ...runner.play(flag(1, 1, i % 2 === 0), 0, runner.time + 20).entry,
            actionId: `a${runner.seq}`,
          },
        }),
      );
      await store.commit([
        { code: room.code, epoch, room: null, matches: [], entries, chat: [], forgetChatUpTo: 0 },
      ]);
    }
    await store.close();
    await sender.start();

    const between = await goBetween(scratch, sender.url);
    const link = await adoptLink(room, 1, between.url);
    const receiver = new HostProcess(scratch, { flags: ["--adopt", link] });
    const halfway = Promise.withResolvers();
    between.meddle = (_step, forward) =>
      between.steps.length === 50 ? new Promise(() => halfway.resolve()) : forward();
    const first = receiver.start().catch(() => {});
    await halfway.promise;
    expect(await receiver.stop("SIGINT")).toBe(0);
    await first;
    expect(receiver.stderr).toContain("stopped in mid-transfer");
    expect((await room.get(0)).body.error.code).toBe("moving");

    await receiver.start();
    expect(await at(receiver, room).report(0)).toMatchObject({
      seq: LIMITS.journalEntries,
      view: runner.view(0),
    });
    expect((await at(receiver, room).act(0, flag(1, 1), "a333333")).body).toEqual({ seq: 333_333 });
  },
);

test("a cluster takes a room over, gives it up through its other process, and shares its directory", async ({
  scratch,
  database,
  skip,
}) => {
  needs(skip, "redis-server");
  const redis = await new Redis(scratch).start();
  const shared = [
    "--database",
    await database(),
    "--redis",
    redis.url,
    "--public-url",
    "http://127.0.0.1:1/",
  ];
  const serve = (...flags) =>
    new HostProcess(scratch, { command: [...PAREA, "serve"], flags: [...shared, ...flags] }).start();
  const { sender, room } = await playing(scratch);
  const one = await serve("--adopt", await adoptLink(room));
  const two = await serve();
  expect(await ableToGoOn(room, one)).toEqual([one]);
  expect(await ableToGoOn(room, sender, two)).toEqual([two]);

  await at(one, room).post(0, "settings", { public: true });
  await sender.stop();
  const flags = ["--adopt", await adoptLink(at(two, room), 0), "--directory", one.url];
  const home = await new HostProcess(scratch, { data: sender.data, flags }).start();
  expect(await ableToGoOn(room, one, two, home)).toEqual([home]);
  for (const host of [one, two])
    expect((await at(host, room).get(0)).body.error).toMatchObject({ code: "moved", movedTo: home.url });
  await expectVerifiedEnd(at(home, room));

  const listed = async () => (await call(two.url, "GET", "api/directory")).body;
  await expect.poll(listed).toMatchObject([{ url: home.url, rooms: [{ code: room.code }] }]);
  await home.stop();
  expect(await listed()).toEqual([]);
});
