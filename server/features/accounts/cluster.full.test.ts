import { expect } from "vitest";
import { startCluster } from "../../testing/cluster.ts";
import { seated as seatedGuests } from "../../testing/contests.ts";
import { guest, refused, test } from "../../testing/fixtures.ts";
import { HttpRoom } from "../../testing/http.ts";
import { Device, solve, WINNABLE } from "../../testing/accounts.ts";

const PATIENT = { timeout: 90_000, interval: 500 };
const times = (count, make) => Promise.all(Array.from({ length: count }, (_, i) => make(i)));

test("sixty who ask two processes at once each get one seat, with company", async ({ scratch, skip }) => {
  const { url, processes } = await startCluster({ scratch, skip });
  const seated = await times(60, async (i) => {
    const device = new Device(processes[i % 2].url);
    device.token = (await device.post("queue", { game: "mines", name: `P${i}` })).body.token;
    return device;
  }).then((devices) =>
    times(60, async (i) => {
      let code;
      await expect.poll(async () => (code = (await devices[i].get("queue")).body.code), PATIENT).toBeTruthy();
      const { seat, seats } = await Object.assign(new HttpRoom(url, code), {
        tokens: [devices[i].token],
      }).report(0);
      return { code, name: seats.find((other) => other.seat === seat).name, size: seats.length };
    }),
  );
  for (const [i, { code, name, size }] of seated.entries()) {
    expect(name).toBe(`P${i}`);
    expect(size).toBeGreaterThan(1);
    expect(seated.filter((other) => other.code === code)).toHaveLength(size);
  }
});

test("an account works on either process, and a result outlasts the one that stored it", async ({
  scratch,
  skip,
}) => {
  const [one, two] = (await startCluster({ scratch, skip })).processes;
  const room = await HttpRoom.make(one.url, { config: { ...WINNABLE, level: "intermediate" } });
  await (await new Device(one.url).signUp("Ada")).claim(room, 0);
  const phone = await new Device(two.url).signIn("Ada");
  const old = room.tokens[0];
  room.tokens[0] = (await phone.seatIn(room)).body.token;
  expect(await room.get(null, "", { token: old })).toMatchObject(refused(409, "replaced"));

  const guesses = await times(14, (i) =>
    new Device([one, two][i % 2].url).enter("sign-in", "Ada", `guess ${i}`),
  );
  expect(guesses.filter(({ status }) => status === 403)).toHaveLength(10);

  await solve(room);
  await one.stop("SIGKILL");
  await expect
    .poll(async () => (await phone.post("profile")).body.matches, PATIENT)
    .toMatchObject([{ standing: "ranked" }]);
  expect((await phone.get("leaderboards")).body).toMatchObject([
    { board: "Intermediate, no guessing, solo", feats: 1 },
  ]);
}, 150_000);

test("duels of the same two that end at once on two processes are each rated once", async ({
  scratch,
  skip,
}) => {
  const { processes } = await startCluster({ scratch, skip });
  const rooms = await times(10, (i) =>
    seatedGuests(processes[i % 2], ["Ada", "Bo"], { mode: "duel" }, "mines"),
  );
  await times(10, (i) => rooms[i].post(0, "start"));
  await times(10, (i) => rooms[i].post(1, "leave"));
  const rating = async () =>
    (await new Device(processes[0].url, guest("Ada")).post("profile")).body.ratings[0];
  await expect.poll(rating, PATIENT).toMatchObject({ matches: 10 });
  const { history } = await rating();
  expect(history.map((step) => step.rating - step.change)).toEqual([
    1000,
    ...history.slice(0, -1).map((step) => step.rating),
  ]);
});
