import { readFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { expect } from "vitest";
import { shippedPack } from "../games/quest/pack-folder.ts";
import { FEATURES, BOARD, open, test, TestHost } from "../testing/fixtures.ts";
import { FUZZ_SCALE, Fuzzer } from "../testing/fuzz.ts";
import { ADMIN_TOKEN, call } from "../testing/http.ts";
import { Device, PASSWORD } from "../testing/accounts.ts";

const ROUNDS = 12 * FUZZ_SCALE;
const NONCE = "0".repeat(32);
const CONFIGS = [
  {
    game: "mines",
    config: { mode: "race", width: 9, height: 9, mines: 10, lives: 2, seed: "s", seconds: 60 },
  },
  { game: "mines", config: { board: BOARD }, public: true },
  { game: "quest", config: { mode: "classic", roundSeconds: 10, map: "cm\ncc", pack: shippedPack() } },
  {
    game: "quest",
    config: { pack: { files: { "Weapons.txt": "Name/cost/level/damage/hands\nAxe 5 1 9 1" } } },
  },
];
const ZIP = Buffer.from(zipSync({ "Roles/a.txt": Buffer.from("wait 1") }, { mtime: "2020-01-01" }));

/** Well-formed bodies, by the route's last name. Any other route is sent those of the others. */
function samplesFor(room) {
  const account = { name: "Eve", password: PASSWORD, newPassword: PASSWORD };
  const move = { claim: "c".repeat(20), after: 0, to: room.url };
  const listed = { code: room.code, game: "mines", summary: "", phase: "lobby", leader: null, players: 1 };
  return {
    matches: [...CONFIGS, { from: { match: "A".repeat(16), seq: 1 } }],
    seats: [{ name: "Cy", nonce: NONCE, seats: [{ code: room.code, token: room.tokens[0] }] }],
    connections: [{ name: "Cy", look: 1, scene: "Tavern", atStart: true }],
    actions: [{ id: "a", action: open(0, 0) }],
    spectators: [{ name: "Sam" }],
    reset: [{ key: "none", newPassword: PASSWORD }],
    chat: [{ text: "Hello" }],
    nonce: [{ match: "A", nonce: NONCE }],
    choice: [{ choice: { team: "red" }, seat: 0 }],
    bots: [{ strength: "strong" }],
    settings: [{ config: CONFIGS[0].config, keep: ["seed"], public: true, locked: false, leader: 0 }],
    mute: [{ muted: true }],
    kick: [{ ban: true }],
    rematch: [{ abandon: true }, { abandon: true, game: "mines", config: { width: 9 } }],
    vote: [{ close: false }],
    ballots: [{ game: "mines" }],
    offer: [{ offers: true }],
    whereabouts: [{ seats: [{ code: room.code, token: room.tokens[0] }] }],
    choose: [{ seat: 0 }],
    assets: [{ sprites: ["tree"], animatedSprites: ["deer"], sounds: ["wind"], maps: ["Shore"] }],
    directory: [{ name: "A host", url: room.url, rooms: [{ ...listed, vacancy: true }] }],
    queue: [{ game: "mines", name: "Cy", bots: true }],
    profile: [{ tokens: room.tokens, before: "1-A" }],
    "account-seat": [{ token: room.tokens[0] }],
    copies: [{ name: "A copy" }],
    save: [{ overwrite: true }],
    archive: [ZIP],
    ":name": [ZIP],
    ...each(["sign-up", "sign-in", "password", "delete"], account),
    ...each(["check", "fence", "journal", "release", "abandon"], move),
    ...each(["close-room", "remove-name", "remove-score", "delete-account", "reset-password"], {
      target: "Nobody",
    }),
  };
}

const each = (names, sample) => Object.fromEntries(names.map((name) => [name, [sample]]));

test(
  "no route answers a spoilt body, path or query with a 500",
  async ({ scratch }) => {
    const data = scratch.folder();
    const limits = Object.fromEntries(
      ["newMatches", "wrongCodes", "joins", "passwords", "playerRequests"].map((name) => [
        `${name}PerMinute`,
        1e6,
      ]),
    );
    const settings = { features: [...FEATURES, "studio"], data, adminToken: ADMIN_TOKEN, listings: true };
    const host = await new TestHost(scratch, {
      ...settings,
      limits: { ...limits, actionBurst: 1e6 },
    }).start();
    const { routes } = host;
    const editor = readFileSync(join(data, "editor-key"), "utf8").trim();
    const { things } = (await call(host.url, "GET", "studio/api/things", { token: editor })).body;
    const eve = await new Device(host.url).signUp("Eve");
    const fuzzer = new Fuzzer("http");
    const { random } = fuzzer;
    const statuses = new Set();

    for (const route of routes) {
      const [method, pattern] = route.at.split(" ");
      const room = await host.room({
        config: { board: BOARD },
        names: ["Ada", "Ben"],
        start: /actions|rematch/.test(pattern),
      });
      const { kind, name } = things.find((thing) => /role/i.test(thing.kind));
      const right = {
        code: room.code,
        seat: 1,
        spectator: (await room.post(null, "spectators")).body.id,
        kind,
        name,
        game: "mines",
        board: "beginner",
        path: "Sprites/tree.png",
      };
      const pathWith = (fill) => pattern.replace(/[:*](\w+)/g, (_, key) => fill(key));
      const tokens = { admin: ADMIN_TOKEN, account: eve.token };
      let token = route.at.includes("/studio/")
        ? editor
        : (tokens[route.caller.token?.name] ?? room.tokens[0]);
      if (/hosting\/(check|fence|journal|release|abandon)/.test(pattern)) {
        await room.post(0, "hosting/offer");
        await room.post(0, "hosting/choose");
        token = (await room.post(0, "hosting/link")).body.path.split("/").at(-1);
      }

      const samples = samplesFor(room);
      const own = samples[pattern.split("/").findLast(Boolean)];
      if (route.body)
        expect(
          own?.some((sample) => route.body.safeParse(sample).success),
          route.at,
        ).toBe(true);
      const rounds = ROUNDS * (own?.length ?? 0.5);
      for (let round = 0; round < rounds; round++) {
        const word = () => encodeURIComponent(fuzzer.word().toWellFormed()) || "%zz";
        const path = pathWith((key) =>
          random.chance(method === "GET" ? 0.5 : 0.1) ? word() : (right[key] ?? "x"),
        );
        const query = random.chance(0.3)
          ? `?${random.pick(["v", "lineage", "replace", "game"])}=${word()}`
          : "";
        const sample = random.pick(own ?? Object.values(samples).flat());
        const sent = Buffer.isBuffer(sample) ? sample : JSON.stringify(sample);
        const isBytes = sent === sample || random.chance(0.15);
        const spoilt = isBytes ? fuzzer.bytes(sent) : JSON.stringify(fuzzer.value(sample));
        const body = ["GET", "DELETE"].includes(method) ? undefined : spoilt;
        const headers = { "Parea-Guest": "a secret of sixteen" };
        const reply = await call(host.url, method, path + query, { body, token, headers });
        const request = `${method} ${path}${query} ${String(body).slice(0, 500)}`;
        expect(reply.status, request).not.toBe(500);
        if (reply.status >= 400) expect(reply.body.error?.message, request).toBeTypeOf("string");
        statuses.add(reply.status);
      }
    }

    expect(routes.length).toBeGreaterThan(60);
    expect([...statuses]).toEqual(expect.arrayContaining([200, 201, 400, 403, 404, 409]));
    expect(host.logs).toEqual([]);
    expect((await (await host.room()).act(0, open(0, 0))).status).toBe(200);
    expect({}.x).toBeUndefined();
  },
  120_000 * FUZZ_SCALE,
);
