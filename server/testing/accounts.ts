import { Random } from "../../shared/core/random.ts";
import { bot } from "../../shared/games/mines/bot.ts";
import { call } from "./http.ts";

export const PASSWORD = "correct horse";
/** Logic alone clears it, so the strong bot always does. */
export const WINNABLE = { level: "beginner", noGuess: true };

/** Somebody's requests to the routes for players, from one device. */
export class Device {
  token;

  constructor(url, options = {}) {
    Object.assign(this, { url, options });
  }

  get(path) {
    return call(this.url, "GET", `api/${path}`, { token: this.token, ...this.options });
  }

  post(path, body) {
    return call(this.url, "POST", `api/${path}`, { token: this.token, body, ...this.options });
  }

  async enter(how, name, password = PASSWORD) {
    const reply = await this.post(`account/${how}`, { name, password });
    this.token = reply.body.token ?? this.token;
    return reply;
  }

  async signUp(name) {
    await this.enter("sign-up", name);
    return this;
  }

  async signIn(name) {
    await this.enter("sign-in", name);
    return this;
  }

  seatIn(room, token) {
    return this.post(`matches/${room.code}/account-seat`, { token });
  }

  claim(room, seat) {
    return this.post("account/seats", { seats: [{ code: room.code, token: room.tokens[seat] }] });
  }
}

/** Plays a seat's Minesweeper board to its end over HTTP, as a person with a good head would. */
export async function solve(room, seat = 0) {
  const random = new Random(new Uint8Array(32), "solve");
  for (;;) {
    const action = bot((await room.report(seat)).view, seat, "strong", random);
    if (!action) return;
    await room.act(seat, action);
  }
}
