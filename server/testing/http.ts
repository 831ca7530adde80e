import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";

export const ADMIN_TOKEN = "an-admin-token-for-tests";

/** One request, with any headers at all: `fetch` will not send a Host of our choosing. */
export async function call(url, method, path, { body, token, headers = {}, from } = {}) {
  const sent = request(new URL(path, url), {
    method,
    agent: false,
    localAddress: from,
    headers: { ...(token ? { Authorization: `Bearer ${token}` } : {}), ...headers },
  });
  sent.end(
    body === undefined || typeof body === "string" || Buffer.isBuffer(body) ? body : JSON.stringify(body),
  );
  const [response] = await once(sent, "response");
  sent.on("error", () => {});
  const raw = await text(response);
  const isJson = response.headers["content-type"]?.includes("json");
  return {
    status: response.statusCode,
    headers: response.headers,
    text: raw,
    body: isJson ? JSON.parse(raw) : raw,
  };
}

/** A room, as a bot sees it over HTTP. */
export class HttpRoom {
  tokens = [];
  /** More headers for each seat's requests. */
  headers = [];
  #actions = 0;

  constructor(url, code) {
    this.url = url;
    this.code = code;
  }

  static async make(url, { game = "mines", config = {}, names = ["Ada"], start = true, ...rest } = {}) {
    const made = await call(url, "POST", "api/matches", { body: { game, config, ...rest } });
    if (made.status !== 201) throw new Error(made.text);
    const room = new HttpRoom(url, made.body.code);
    for (const name of names) await room.sit(name);
    if (start) await room.post(0, "start");
    return room;
  }

  async sit(name, options = {}) {
    const reply = await this.post(null, "seats", { name }, options);
    if (reply.body.token) this.tokens[reply.body.seat] = reply.body.token;
    return reply;
  }

  post(seat, path, body, options = {}) {
    return call(this.url, "POST", `api/matches/${this.code}/${path}`, {
      body,
      token: this.tokens[seat],
      headers: this.headers[seat],
      ...options,
    });
  }

  get(seat, path = "", options = {}) {
    return call(this.url, "GET", `api/matches/${this.code}${path}`, {
      token: this.tokens[seat],
      headers: this.headers[seat],
      ...options,
    });
  }

  async report(seat = null) {
    return (await this.get(seat)).body;
  }

  act(seat, action, id = `action-${this.#actions++}`) {
    return this.post(seat, "actions", { id, action });
  }
}
