// Those who come and go during the soak. Each function is one visit, and leaves nothing open.
import { setTimeout as sleep } from "node:timers/promises";
import { Protocol } from "@colyseus/core";
import { Api } from "../../client/net/api.ts";
import { LiveSession } from "../../client/net/session.ts";
import type { Game } from "../../shared/core/game.ts";
import type { Random } from "../../shared/core/random.ts";
import { mines } from "../../shared/games/mines/game.ts";
import { quest } from "../../shared/games/quest/game.ts";
import { times, until } from "./waiting.ts";
import { frameOf, openWire } from "./wire.ts";

export type Tally = Record<"rooms" | "connections" | "bots" | "moves" | "finished" | "walkers", number>;

const KINDS: [Game, object][] = [
  [mines, { level: "easy" }],
  [mines, { level: "beginner", noGuess: true }],
  [mines, { level: "easy", mode: "race" }],
  [mines, { mode: "duel" }],
  [quest, {}],
];
const SCENES = ["Shore", "Forest", "Tavern"];
const TURN_MS = 400;

/** A room's life: players, perhaps a bot, a spectator, chat, reloads, a rematch, and a leaving with or without a word. */
export async function holdRoom(api: Api, random: Random, tally: Tally): Promise<void> {
  const [game, config] = random.pick(KINDS);
  const { code } = await api.post<{ code: string }>("matches", {
    game: game.id,
    config,
    public: random.below(2) === 0,
  });
  const path = `matches/${code}`;
  const hasBot = random.below(2) === 0;
  const tokens: (string | undefined)[] = [];
  for (const name of hasBot ? ["Ada"] : ["Ada", "Ben"])
    tokens.push((await api.post<{ token: string }>(`${path}/seats`, { name })).token);
  if (hasBot) await api.post(`${path}/bots`, {}, tokens[0]);
  tokens.push(undefined);
  tally.rooms++;
  tally.bots += Number(hasBot);

  const connect = (token: string | undefined): LiveSession => {
    tally.connections++;
    return new LiveSession({ api, code, token, evolveView: (view, event) => game.evolveView(view, event) });
  };
  const sessions = tokens.map(connect);
  try {
    await until("a room's players", () => sessions.every((session) => session.isOnline));
    await api.post(`${path}/start`, {}, tokens[0]);
    // A reservation that is never used, and a spectator whose link is cut without a goodbye.
    await api.post(`${path}/connections`);
    (await openWire(api, `${path}/connections`)).terminate();
    for (let turns = 15 + random.below(50); turns > 0; turns--) {
      await sleep(TURN_MS);
      if ((await api.get<{ phase: string }>(path)).phase === "finished") {
        tally.finished++;
        await api.get(`${path}/replay`);
        await api.post(`${path}/rematch`, {}, tokens[0]).then(() => api.post(`${path}/start`, {}, tokens[0]));
      }
      for (const [index, session] of sessions.entries()) {
        if (random.below(40) === 0) {
          session.stop();
          sessions[index] = connect(tokens[index]);
        } else if (await takeTurn(game, session, random)) tally.moves++;
      }
    }
    if (random.below(2) === 0) await api.post(`${path}/leave`, {}, tokens[0]);
  } finally {
    for (const session of sessions) session.stop();
  }
}

async function takeTurn(game: Game, session: LiveSession, random: Random): Promise<boolean> {
  if (!session.isOnline || session.seat === null || session.facts.peek()?.phase !== "playing") return false;
  session.signal({ kind: "cursor", x: random.below(6), y: random.below(6) });
  if (random.below(10) === 0) session.say("Your move.");
  const action = game.bot(session.view, session.seat, "strong", random);
  return action !== null && typeof (await session.act(action)) === "number";
}

/** Somebody new walks about a scene, or an island that nobody has seen, and then goes or is cut off. */
export async function walk(url: string, random: Random, tally: Tally): Promise<void> {
  const number = tally.walkers++;
  const api = new Api(url, `the secret key of walker ${number}`);
  const scene = random.below(8) === 0 ? `island-${number}` : random.pick(SCENES);
  await api.get(`scenes/${scene}`);
  const socket = await openWire(api, "world/connections", { name: `Walker ${number}`, scene });
  for (let seconds = 3 + random.below(15); seconds > 0 && socket.readyState === socket.OPEN; seconds--) {
    const [x = 0, y = 0] = times(2, () => (random.below(3) - 1) * 100);
    if (random.below(4) === 0) socket.send(frameOf(random.pick(["say", "knock"]), { text: "Hello!" }));
    for (let tenths = 0; tenths < 10; tenths++) {
      for (let i = 0; i < 3; i++) socket.send(Buffer.of(Protocol.ROOM_INPUT_RELIABLE, 0x80, x, 0x81, y));
      await sleep(100);
    }
  }
  if (random.below(2) === 0) socket.close();
  else socket.terminate();
}
