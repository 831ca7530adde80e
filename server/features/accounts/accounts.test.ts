import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { BOARD, open, refused, test as base, TestHost } from "../../testing/fixtures.ts";
import { ADMIN_TOKEN, call, HttpRoom } from "../../testing/http.ts";
import { Device, PASSWORD } from "../../testing/accounts.ts";
import { accounts } from "./feature.ts";

const test = base.extend({
  async host({ scratch }, use) {
    await use(await new TestHost(scratch, { features: [accounts()], adminToken: ADMIN_TOKEN }).start());
  },
});

const NO_SEAT = { status: 200, body: { seat: null, token: null } };
const elsewhere = (n) => ({ from: `127.0.0.${n}`, headers: { "Parea-Guest": `device-${n}` } });
const withToken = (room, token) => Object.assign(new HttpRoom(room.url, room.code), { tokens: [token] });

test("an account is made, signed in to, and signed out of, one device at a time", async ({ host }) => {
  const [laptop, phone] = [new Device(host.url), new Device(host.url)];
  expect(await laptop.enter("sign-up", " Ζωή\u001b[31m ", "pássword")).toMatchObject({
    status: 201,
    body: { name: "Ζωή" },
  });
  expect(await phone.enter("sign-up", "ΖΩΉ")).toMatchObject(refused(409, "name-taken"));
  expect(await phone.enter("sign-in", "Ζωή")).toMatchObject(refused(403, "wrong-password"));
  expect(await phone.enter("sign-in", "Nobody")).toMatchObject(refused(403, "wrong-password"));
  expect((await phone.enter("sign-in", "ζωή", "pa\u0301ssword")).body.name).toBe("Ζωή");

  await host.restart();
  await laptop.post("account/sign-out");
  expect(await laptop.get("account")).toMatchObject(refused(401, "needs-account"));
  expect((await phone.get("account")).body).toEqual({ name: "Ζωή" });
});

test("bad input is refused with its cause", async ({ host }) => {
  const why = async (body) => (await new Device(host.url).post("account/sign-up", body)).body.error.message;
  expect(await why({ name: "Ada", password: "seven.." })).toBe("A password has 8 to 200 characters.");
  expect(await why({ name: "Ada", password: "x".repeat(201) })).toBe("A password has 8 to 200 characters.");
  expect(await why({ name: "\u200b", password: PASSWORD })).toMatch(/visible character/);
  expect(await why({ name: "Ada" })).toMatch(/^password: /);
  expect(await why(undefined)).toMatch(/name: /);
  const ada = await new Device(host.url).signUp("__proto__");
  expect(await ada.post("account/seats", { seats: "all" })).toMatchObject(refused(400, "bad-request"));
  expect(await ada.post("profile", { before: "yesterday" })).toMatchObject(refused(400, "bad-request"));
  expect(await ada.seatIn({ code: "%00" }, "x")).toMatchObject(NO_SEAT);
});

test("a change of password needs the old one, and signs the other devices out", async ({ host }) => {
  const laptop = await new Device(host.url).signUp("Ada");
  const phone = await new Device(host.url).signIn("Ada");
  const change = (password) => laptop.post("account/password", { password, newPassword: "battery staple" });
  expect(await change("wrong")).toMatchObject(refused(403, "wrong-password"));
  expect((await change(PASSWORD)).status).toBe(200);
  expect([(await laptop.get("account")).status, (await phone.get("account")).status]).toEqual([200, 401]);
  expect((await phone.enter("sign-in", "Ada")).status).toBe(403);
  expect((await phone.enter("sign-in", "Ada", "battery staple")).status).toBe(200);
});

test("deleting an account needs its password, frees its name, and leaves its seat to the device", async ({
  host,
}) => {
  const room = await host.room({ config: { board: BOARD } });
  const ada = await new Device(host.url).signUp("Ada");
  await ada.claim(room, 0);
  expect(await ada.post("account/delete", { password: "wrong" })).toMatchObject(
    refused(403, "wrong-password"),
  );
  await ada.post("account/delete", { password: PASSWORD });
  expect((await ada.get("account")).status).toBe(401);
  expect(await (await new Device(host.url).signUp("Ada")).seatIn(room)).toMatchObject(NO_SEAT);
  expect((await room.act(0, open(0, 0))).status).toBe(200);
});

test("guessing stops after ten tries, also across a restart, and does not lock the owner out", async ({
  host,
}) => {
  await new Device(host.url).signUp("Ada");
  const guesser = new Device(host.url, elsewhere(2));
  const replies = await Promise.all(
    Array.from({ length: 14 }, (_, i) => guesser.enter("sign-in", i % 2 ? "ADA" : "ada", `guess ${i}`)),
  );
  expect(replies.filter(({ status }) => status === 403)).toHaveLength(10);
  await host.restart();
  expect(await guesser.enter("sign-in", "Ada")).toMatchObject({
    ...refused(429, "rate-limited"),
    headers: { "retry-after": "60" },
  });
  expect((await new Device(host.url).enter("sign-in", "Ada")).status).toBe(200);
  await host.clock.advance(60_000);
  expect((await guesser.enter("sign-in", "Ada")).status).toBe(200);
});

test("one address can try only so many passwords, whatever the names", async ({ scratch }) => {
  const host = await new TestHost(scratch, {
    features: [accounts()],
    limits: { passwordsPerMinute: 2 },
  }).start();
  const statuses = [];
  for (const [how, name] of [
    ["sign-in", "A"],
    ["sign-up", "B"],
    ["sign-in", "C"],
    ["sign-up", "D"],
  ])
    statuses.push((await new Device(host.url).enter(how, name)).status);
  expect(statuses).toEqual([403, 201, 429, 429]);
});

test("a guest's seat joins the account, and another device continues in it", async ({ host }) => {
  const room = await host.room({ config: { board: BOARD }, names: ["Ada", "Bo"] });
  await room.act(0, open(0, 0), "first");
  await room.post(0, "settings", { locked: true });
  const laptop = await new Device(host.url).signUp("Ada");
  await laptop.claim(room, 0);
  expect((await laptop.seatIn(room, room.tokens[0])).body).toEqual({ seat: 0, token: room.tokens[0] });
  await host.restart();
  const socket = await host.connect(room, 0);

  const phone = await new Device(host.url).signIn("Ada");
  expect((await phone.post("account/seats")).body).toMatchObject([
    {
      code: room.code,
      game: "mines",
      phase: "playing",
      others: ["Bo"],
      summary: "Given board: 6×3, 2 mines",
    },
  ]);
  const onPhone = withToken(room, (await phone.seatIn(room)).body.token);
  expect(await onPhone.report(0)).toMatchObject({ seat: 0, leader: 0, seats: [{ present: true }, {}] });
  expect((await onPhone.act(0, open(0, 0), "first")).body).toEqual({ seq: 2 });
  expect(await socket.next("bye")).toMatchObject({ code: "replaced" });
  expect(await room.act(0, open(1, 0))).toMatchObject(refused(409, "replaced"));

  const back = withToken(room, (await laptop.seatIn(room, room.tokens[0])).body.token);
  expect([(await back.act(0, open(1, 0))).status, (await onPhone.get(0)).status]).toEqual([200, 409]);

  await host.stop();
  const stored = readdirSync(host.data)
    .map((file) => readFileSync(join(host.data, file), "latin1"))
    .join("");
  for (const secret of [PASSWORD, laptop.token, phone.token, room.tokens[0], back.tokens[0]])
    expect(stored.includes(secret)).toBe(false);
});

test("an account's token opens no seat or admin route, and a seat's token no account", async ({ host }) => {
  const room = await host.room({ config: { board: BOARD }, names: ["Ada", "Bo"] });
  const [ada, eve] = await Promise.all(["Ada", "Eve"].map((name) => new Device(host.url).signUp(name)));
  await ada.claim(room, 0);
  expect(await withToken(room, ada.token).act(0, open(0, 0))).toMatchObject(refused(401, "bad-token"));
  expect(await call(host.url, "GET", "admin/metrics", { token: ada.token })).toMatchObject(
    refused(401, "bad-token"),
  );
  expect((await ada.seatIn(room, "not a token")).body.seat).toBe(0);

  const seat = Object.assign(new Device(host.url), { token: room.tokens[1] });
  for (const path of ["account/seats", "account/password", "account/delete", "account/sign-out", "profile"])
    expect(await seat.post(path)).toMatchObject(refused(401, "needs-account"));
  expect(await seat.seatIn(room)).toMatchObject(refused(401, "needs-account"));
  expect(await seat.get("queue")).toMatchObject(refused(401, "bad-token"));

  // The answer is the same for a real room and for none, and for a token that another account holds.
  for (const reply of [
    await eve.seatIn(room),
    await eve.seatIn({ code: "AAAAAAAA" }),
    await eve.seatIn(room, room.tokens[0]),
  ])
    expect(reply).toMatchObject(NO_SEAT);
  expect((await eve.claim(room, 0)).body).toEqual([]);
});

test("a kick takes the seat from the account, and so does handing it back", async ({ host }) => {
  const room = await host.room({ names: ["Ada", "Bo", "Cy"], start: false });
  const [bo, cy] = await Promise.all(["Bo", "Cy"].map((name) => new Device(host.url).signUp(name)));
  await Promise.all([bo.claim(room, 1), cy.claim(room, 2)]);
  await room.post(0, "seats/1/kick");
  await room.sit("Dee");
  expect(await bo.seatIn(room)).toMatchObject(NO_SEAT);
  expect((await bo.post("account/seats")).body).toEqual([]);

  await host.clock.advance(50_000);
  await room.get(0);
  await host.clock.advance(15_000);
  expect((await room.post(0, "seats/2/token")).status).toBe(200);
  expect(await cy.seatIn(room)).toMatchObject(NO_SEAT);
});

test("a ban follows the account to a new device, until it is lifted", async ({ host }) => {
  const room = await host.room({ start: false });
  await room.sit("Bo", elsewhere(2));
  await (await new Device(host.url, elsewhere(2)).signUp("Bo")).claim(room, 1);
  await (await new Device(host.url, elsewhere(3)).signIn("Bo")).seatIn(room);
  await room.post(0, "seats/1/kick", { ban: true });

  const third = await new Device(host.url, elsewhere(4)).signIn("Bo");
  expect(await third.seatIn(room)).toMatchObject(refused(403, "banned"));
  expect(await room.sit("Bo", elsewhere(3))).toMatchObject(refused(403, "banned"));
  await room.post(0, "settings", { liftBans: true });
  expect(await third.seatIn(room)).toMatchObject(NO_SEAT);
});

test("a change of password takes the account's seats from its other devices, and from no more", async ({
  host,
}) => {
  const [onPhone, onLaptop] = [await host.room(), await host.room()];
  const laptop = await new Device(host.url).signUp("Ada");
  const phone = await new Device(host.url).signIn("Ada");
  await Promise.all([phone.claim(onPhone, 0), laptop.claim(onLaptop, 0)]);
  const socket = await host.connect(onPhone, 0);

  await laptop.post("account/password", { password: PASSWORD, newPassword: "battery staple" });
  await socket.next("bye");
  expect(await onPhone.get(0)).toMatchObject(refused(403, "seat-gone"));
  expect((await onLaptop.get(0)).status).toBe(200);
  const { token } = (await laptop.seatIn(onPhone)).body;
  expect(await withToken(onPhone, token).report(0)).toMatchObject({ seat: 0, leader: 0 });
});

test("an account that leaves on one device has its seat and its mute on another", async ({ host }) => {
  const room = await host.room({ config: { board: BOARD } });
  await room.sit("Bo", elsewhere(2));
  await (await new Device(host.url, elsewhere(2)).signUp("Bo")).seatIn(room, room.tokens[1]);
  await room.post(0, "seats/1/mute");
  await room.post(1, "leave");

  const as = (token) => ({ headers: { "Parea-Guest": "another device", "Parea-Account": token } });
  await room.sit("Bo", as((await new Device(host.url).signIn("Bo")).token));
  expect((await room.report()).seats).toMatchObject([
    { name: "Ada" },
    { name: "Bo", muted: true, gone: false },
  ]);
  expect(await room.sit("Bo", as("an ended session"))).toMatchObject(refused(401, "needs-account"));
});

test("an operator's link sets a forgotten password, once and within a day", async ({ host }) => {
  const [old, fresh] = [await new Device(host.url).signUp("Ada"), new Device(host.url)];
  const ask = (target) =>
    call(host.url, "POST", "admin/reset-password", { token: ADMIN_TOKEN, body: { target } });
  const newKey = async () => (await ask("ada")).body.done.split("#reset=")[1];
  const reset = (key, newPassword = "battery staple") => fresh.post("account/reset", { key, newPassword });
  expect(await ask("Nobody")).toMatchObject(refused(404, "not-found"));

  const stale = await newKey();
  host.clock.setBack(-86_400_000);
  expect(await reset(stale)).toMatchObject(refused(403, "bad-link"));

  const [key, spare] = [await newKey(), await newKey()];
  expect((await call(host.url, "GET", "api/account", { token: key })).status).toBe(401);
  for (let n = 0; n < 11; n++) await fresh.enter("sign-in", "Ada", "a wrong guess");
  expect(await reset(key, "short")).toMatchObject(refused(400, "bad-request"));
  expect((await reset(key)).body).toEqual({ name: "Ada", token: expect.any(String) });
  for (const used of [key, spare]) expect(await reset(used)).toMatchObject(refused(403, "bad-link"));
  expect((await old.get("account")).status).toBe(401);
  expect((await fresh.enter("sign-in", "Ada", "battery staple")).status).toBe(200);
});

test("a clock that is set back an hour keeps no right password out", async ({ host }) => {
  const device = await (await new Device(host.url).signUp("Ada")).signIn("Ada");
  host.clock.setBack(3_600_000);
  expect((await device.enter("sign-in", "Ada")).status).toBe(200);
});
