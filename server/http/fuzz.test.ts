import { readFileSync } from "node:fs";
import { join } from "node:path";
import express from "express";
import { zipSync } from "fflate";
import { expect, vi } from "vitest";
import { adminPart } from "../features/admin/feature.ts";
import { partsFor } from "../app/standard-features.ts";
import { shippedPack } from "../games/quest/pack-folder.ts";
import { BOARD, open, test, TestHost } from "../testing/fixtures.ts";
import { FUZZ_SCALE, Fuzzer } from "../testing/fuzz.ts";
import { call } from "../testing/http.ts";
import { Device, PASSWORD } from "../testing/accounts.ts";

const ROUNDS = 12 * FUZZ_SCALE;
const ADMIN = "the-admin-token-of-this-test";
const MOUNTS = ["", "/api/matches", "/api", "/admin", "/studio/api"];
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
    matches: CONFIGS,
    seats: [{ name: "Cy", nonce: NONCE, seats: [{ code: room.code, token: room.tokens[0] }] }],
    connections: [{ name: "Cy", look: 1, scene: "Tavern", atStart: true }],
    actions: [{ id: "a", action: open(0, 0) }],
    chat: [{ text: "Hello" }],
    nonce: [{ match: "A", nonce: NONCE }],
    bots: [{ strength: "strong" }],
    settings: [{ config: CONFIGS[0].config, keep: ["seed"], public: true, locked: false, leader: 0 }],
    mute: [{ muted: true }],
    kick: [{ ban: true }],
    rematch: [{ abandon: true }],
    offer: [{ offers: true }],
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
    ...each(["close-room", "remove-name", "remove-score", "delete-account"], { target: "Nobody" }),
  };
}

const each = (names, sample) => Object.fromEntries(names.map((name) => [name, [sample]]));

test(
  "no route answers a spoilt body, path or query with a 500",
  async ({ scratch }) => {
    // The routes are taken from Express, so a new one is fuzzed without being named here.
    const made = vi.spyOn(express.Router.prototype, "route");
    const dispatched = vi.spyOn(express.Route.prototype, "dispatch");
    scratch.defer(() => vi.restoreAllMocks());
    const data = scratch.folder();
    const limits = Object.fromEntries(
      ["newMatches", "wrongCodes", "joins", "passwords", "playerRequests"].map((name) => [
        `${name}PerMinute`,
        1e6,
      ]),
    );
    const parts = [...partsFor("serve", { data, studio: true }), adminPart(ADMIN)];
    const host = await new TestHost(scratch, { parts, limits: { ...limits, actionBurst: 1e6 } }).start();
    const routes = made.mock.results.map(({ value }) => value).filter(({ path }) => typeof path === "string");
    const editor = readFileSync(join(data, "editor-key"), "utf8").trim();
    const { things } = (await call(host.url, "GET", "studio/api/things", { token: editor })).body;
    const eve = await new Device(host.url).signUp("Eve");
    const fuzzer = new Fuzzer("http");
    const { random } = fuzzer;
    const statuses = new Set();
    const unreached = [];

    for (const route of routes) {
      const method = Object.keys(route.methods)[0].toUpperCase();
      const room = await host.room({
        config: { board: BOARD },
        names: ["Ada", "Ben"],
        start: /actions|rematch/.test(route.path),
      });
      const { kind, name } = things.find((thing) => /role/i.test(thing.kind));
      const right = {
        code: room.code,
        seat: 1,
        kind,
        name,
        game: "mines",
        board: "beginner",
        path: "Sprites/tree.png",
      };
      const pathWith = (fill) => route.path.replace(/[:*](\w+)/g, (_, key) => fill(key)).replace(/\/$/, "");
      const tokens = { "/admin": ADMIN, "/studio/api": editor };
      let token = /account|profile/.test(route.path) ? eve.token : room.tokens[0];

      let mount;
      for (const tried of MOUNTS) {
        dispatched.mockClear();
        // This token opens nothing in a room, so the search changes nothing there.
        await call(host.url, method, tried + pathWith((key) => right[key] ?? "x"), {
          token: tokens[tried] ?? "x",
        });
        if (!dispatched.mock.contexts.includes(route)) continue;
        mount = tried;
        break;
      }
      if (mount === undefined) unreached.push(`${method} ${route.path}`);
      token = tokens[mount] ?? token;
      if (/hosting\/(check|fence|journal|release|abandon)/.test(route.path)) {
        await room.post(0, "hosting/offer");
        await room.post(0, "hosting/choose");
        token = (await room.post(0, "hosting/link")).body.path.split("/").at(-1);
      }

      const samples = samplesFor(room);
      const own = samples[(mount + route.path).split("/").findLast(Boolean)];
      const rounds = mount === undefined ? 0 : ROUNDS * (own?.length ?? 0.5);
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
        const reply = await call(host.url, method, mount + path + query, { body, token, headers });
        const request = `${method} ${mount}${path}${query} ${String(body).slice(0, 500)}`;
        expect(reply.status, request).not.toBe(500);
        if (reply.status >= 400) expect(reply.body.error?.message, request).toBeTypeOf("string");
        statuses.add(reply.status);
      }
    }

    expect(routes.length).toBeGreaterThan(60);
    expect(unreached).toEqual([]);
    expect([...statuses]).toEqual(expect.arrayContaining([200, 201, 400, 403, 404, 409]));
    expect(host.logs).toEqual([]);
    expect((await (await host.room()).act(0, open(0, 0))).status).toBe(200);
    expect({}.x).toBeUndefined();
  },
  120_000 * FUZZ_SCALE,
);
