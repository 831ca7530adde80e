import { Validator } from "@seriousme/openapi-schema-validator";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, vi } from "vitest";
import { z } from "zod";
import { Random } from "../../shared/core/random.ts";
import { seedFromText } from "../../shared/core/seed.ts";
import { dice } from "../../shared/core/testing/dice.ts";
import { mines } from "../../shared/games/mines/game.ts";
import { questWith } from "../games/quest/hosted.ts";
import { FEATURES, open, test, TestHost } from "../testing/fixtures.ts";
import { ADMIN_TOKEN as ADMIN, call } from "../testing/http.ts";
import { describeApi } from "./openapi.ts";

/** Served, and left out of the description on purpose. */
const INTERNAL = {
  "pages and files, for a browser": /^GET (?:\/|\/commons|\/studio|\/adopt\/:code\/:key|\/content\/\*path)$/,
  "between two hosts, while a room moves": /^POST .*\/hosting\/(?:check|fence|journal|release|abandon)$/,
  "between the Studio's page and its own server": /^\w+ \/studio\/api\//,
};

async function wholeHost(scratch) {
  const settings = { features: [...FEATURES, "studio"], adminToken: ADMIN, listings: true };
  const host = await new TestHost(scratch, settings).start();
  return { host, description: (await call(host.url, "GET", "api/openapi.json")).body };
}

/** Gives what is wrong with a value, by the schema at a place in the description. A field that it does not name is wrong. */
function checker(description) {
  const closed = JSON.parse(JSON.stringify(description), (_key, value) =>
    value?.type === "object" && value.properties ? { additionalProperties: false, ...value } : value,
  );
  const ajv = new Ajv2020({ strict: false, validateFormats: false }).addSchema(closed, "api");
  return (place, value) => {
    const check = ajv.getSchema(
      `api#/${place.map((key) => encodeURIComponent(key.replaceAll("/", "~1"))).join("/")}`,
    );
    return check(value) ? null : ajv.errorsText(check.errors);
  };
}

const JSON_SCHEMA = ["content", "application/json", "schema"];
const bodyAt = (path) => ["paths", path, "post", "requestBody", ...JSON_SCHEMA];

test("the description is valid OpenAPI 3.1, and has each route that is not internal", async ({ scratch }) => {
  const { host, description } = await wholeHost(scratch);
  const validator = new Validator();
  expect(await validator.validate(description)).toEqual({ valid: true });
  expect(validator.version).toBe("3.1");

  const served = host.routes.map(({ at }) => at);
  const described = Object.entries(description.paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.replace(/\{(\w+)\}/g, ":$1")}`),
  );
  const internal = Object.values(INTERNAL);
  expect(new Set(served.filter((route) => !internal.some((rule) => rule.test(route))))).toEqual(
    new Set(described),
  );
  expect(internal.filter((rule) => !served.some((route) => rule.test(route)))).toEqual([]);
});

test("each route parses with the schema that describes it, and its real reply fits", async ({ scratch }) => {
  const { host, description } = await wholeHost(scratch);
  const faultIn = checker(description);
  const operations = new Map(host.routes.flatMap((route) => (route.docs ? [[route.docs.id, route]] : [])));
  const unasked = new Set(operations.keys());
  const inPath = { name: "Forest", game: "mines" };

  async function ask(id, token, body, { status, ...options } = {}) {
    const operation = operations.get(id);
    const [method, route] = operation.at.split(" ");
    const path = route.replace(/:(\w+)/g, "{$1}");
    const { responses, security, requestBody } = description.paths[path][method.toLowerCase()];
    const parsed = operation.body && vi.spyOn(operation.body, "safeParse");
    const url = route.replace(/:(\w+)/g, (_, name) => encodeURIComponent(inPath[name]));
    const reply = await call(host.url, method, url, { token, body, ...options });
    expect(reply.status, `${id}: ${reply.text}`).toBe(status ?? Number(Object.keys(responses)[0]));

    const type = reply.headers["content-type"].split(";")[0];
    const place = responses[reply.status]
      ? ["paths", path, method.toLowerCase(), "responses", String(reply.status)]
      : ["components", "responses", "Refused"];
    expect(faultIn([...place, "content", type, "schema"], reply.body), id).toBeNull();
    if (status === undefined) {
      unasked.delete(id);
      if (body) expect(faultIn(bodyAt(path), body), id).toBeNull();
      else expect(requestBody?.required, id).not.toBe(true);
      if (parsed) expect(parsed, id).toHaveBeenCalledWith(body ?? {});
      const ways = security.map((way) => Object.keys(way).length > 0);
      expect(ways.length === 0 ? [false] : ways, `${id}'s token`).toContain(token !== undefined);
    }
    parsed?.mockRestore();
    return reply.body;
  }
  const [nobody, password] = [undefined, "a good password"];

  for (const id of ["checkHealth", "readDescription", "readHost", "listGames", "listNeighbours"])
    await ask(id);
  inPath.code = (await ask("makeRoom", nobody, { game: "lanterns" })).code;
  await ask("choose", (await ask("takeSeat", nobody, { name: "Cy" })).token, { choice: { team: "blue" } });
  const config = { level: "beginner", noGuess: true };
  inPath.code = (await ask("makeRoom", nobody, { game: "mines", public: true })).code;
  const { token: ada } = await ask("takeSeat", nobody, { name: "Ada", connect: true });
  const { token: bob, seat } = await ask("takeSeat", nobody, { name: "Bob" });
  await ask("reserveSocket");
  const rooms = await vi.waitUntil(
    async () => (await ask("listRooms")).find(({ players }) => players === 2),
    20_000,
  );
  await ask("listHost", "a-key-of-16-characters", {
    name: "Den",
    url: "http://127.0.0.1:1/",
    rooms: [rooms],
  });
  expect(await ask("readDirectory")).toHaveLength(1);
  await ask("chat", bob, { text: "Hello" });
  inPath.spectator = (await ask("watch", nobody, { name: "Sam" })).id;
  await ask("listSpectators", ada);
  await ask("muteSpectator", ada, { muted: true });
  await ask("kickSpectator", ada, { ban: false });
  await ask("offerToHost", bob);
  await ask("chooseHost", ada, { seat });
  await ask("readMoveLink", bob);
  await ask("cancelMove", ada);
  await ask("start", bob, undefined, { status: 403 });
  await ask("leave", bob);
  inPath.seat = (await ask("addBot", ada, { strength: "weak" })).seat;
  await ask("mute", ada, { muted: true });
  await ask("kick", ada);
  await ask("changeSettings", ada, { config });
  inPath.id = (await ask("readMatch", ada)).match;
  await ask("addNonce", ada, { match: inPath.id, nonce: "0f".repeat(16) });
  await ask("start", ada);
  await ask("readReplay", nobody, undefined, { status: 409 });
  await ask("readMatch", nobody, undefined, { headers: { Accept: "text/plain" } });
  await playOut(ask, ada);
  await ask("act", ada, { id: "late", action: open(0, 0) }, { status: 409 });
  for (const id of ["readMatch", "readReplay", "openInvite", "openReplay"]) await ask(id);

  await ask("signUp", nobody, { name: "Ada", password });
  const { token: account } = await ask("signIn", nobody, { name: "Ada", password });
  await ask("readAccount", account);
  expect(await ask("claimSeats", account, { seats: [{ code: inPath.code, token: ada }] })).toHaveLength(1);
  await ask("enterAsAccount", account, { token: ada });
  const later = (id) =>
    vi.waitUntil(async () => (await host.clock.advance(1000), (await ask(id))[0]), 20_000);
  inPath.board = (await later("listLeaderboards")).board;
  await later("readLeaderboard");
  inPath.period = "week";
  expect(await ask("readLeaderboardPeriod")).not.toEqual([]);
  expect((await ask("readStanding")).feats).not.toEqual([]);
  expect((await ask("readProfile", account)).matches[0].feats).not.toEqual([]);
  await ask("changePassword", account, { password, newPassword: "a better password" });
  await ask("signOut", account);
  await ask("readAccount", account, undefined, { status: 401 });
  await ask("deleteAccount", (await ask("signUp", nobody, { name: "Cy", password })).token, { password });

  await ask("holdVote", (await ask("addScreen", ada)).token, { close: false });
  await ask("castBallot", ada, { game: "mines" });
  await ask("rematch", ada, { game: "mines" });
  inPath.seat = (await ask("takeSeat", nobody, { name: "Di" })).seat;
  await host.clock.advance(50_000);
  await ask("readMatch", ada);
  await host.clock.advance(30_000);
  await ask("handBack", ada);

  const { token: ticket } = await ask("joinQueue", nobody, { game: "mines", name: "Ed" });
  await ask("readQueue", ticket);
  await ask("leaveQueue", ticket);

  await ask("enterWorld", nobody, { name: "Ada" }, { headers: { "Parea-Guest": "0".repeat(16) } });
  const { assets } = await ask("readScene");
  await ask("readAssets", nobody, { sprites: [assets.sprites[0][0], "Missing"] });
  await ask("readContentNews");

  await ask("readMetrics", ADMIN);
  await ask("removeScore", ADMIN, { target: inPath.id });
  await ask("removeName", ADMIN, { target: "Di" });
  const [, key] = (await ask("makeResetLink", ADMIN, { target: "Ada" })).done.split("#reset=");
  await ask("resetPassword", nobody, { key, newPassword: password });
  await ask("findMovedRooms", undefined, { seats: [{ code: inPath.code, token: "none" }] });
  await ask("removeAccount", ADMIN, { target: "Ada" });
  await ask("closeRoom", ADMIN, { target: inPath.code });
  expect([...unasked]).toEqual([]);
});

/** Logic alone clears a no-guess board, so the game's own bot wins it. */
async function playOut(ask, token) {
  const random = new Random(seedFromText("description"), "bot");
  for (let id = 0; ; id++) {
    const { phase, view } = await ask("readMatch", token);
    if (phase === "finished") return;
    await ask("act", token, { id: String(id), action: mines.bot(view, 0, "strong", random) });
  }
}

test("each hosted game's config and actions are described, also where they are recursive", async ({
  host,
}) => {
  const tree = z.object({
    get branches() {
      return z.array(tree);
    },
  });
  const trees = { ...dice, id: "trees", config: z.object({ tree }) };
  const description = JSON.parse(
    JSON.stringify(
      describeApi(host.routes, [mines, questWith([]), trees], { prefix: "/games", title: "Parea" }),
    ),
  );
  expect(await new Validator().validate(description)).toEqual({ valid: true });
  expect(description.servers).toEqual([{ url: "/games" }]);

  const faultIn = checker(description);
  const fits = (path, body) => faultIn(bodyAt(path), body) === null;
  const makes = (game, config) => fits("/api/matches", { game, config });
  expect(makes("mines", { level: "easy" })).toBe(true);
  expect(makes("mines", { level: "impossible" })).toBe(false);
  expect(makes("chess", {})).toBe(false);
  expect(makes("quest", { pack: { files: { "Weaponry.txt": "" } } })).toBe(true);
  expect(makes("trees", { tree: { branches: [{ branches: [] }] } })).toBe(true);
  expect(makes("trees", { tree: { branches: [{ branches: 1 }] } })).toBe(false);
  expect(fits("/api/matches/{code}/actions", { id: "1", action: open(0, 0) })).toBe(true);
  expect(fits("/api/matches/{code}/actions", { id: "1", action: { type: "open" } })).toBe(false);
});
