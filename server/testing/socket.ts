import { once } from "node:events";
import { inflateRawSync } from "node:zlib";
import { Decoder } from "@colyseus/schema";
import { pack, unpack } from "msgpackr";
import { WebSocket } from "ws";
import { readFacts, RoomState } from "../../shared/core/room-state.ts";

const [JOIN, DATA, STATE, PATCH] = [10, 13, 14, 15];

export const frameOf = (type, body) => Buffer.concat([Buffer.of(DATA), pack(type), pack(body)]);

/** A client written from docs/reference/protocol.md on a bare socket, so that a test sees and chooses every byte. */
export class Socket {
  frames = [];
  messages = [];
  closed = false;
  #decoder = new Decoder(new RoomState());
  #wake = () => {};

  static async url(room, seat, under = "") {
    const reply = await room.post(seat, "connections");
    if (reply.status !== 200) throw new Error(reply.text);
    const { processId, roomId, sessionId } = reply.body;
    return {
      reply,
      url: `${room.url.replace("http", "ws")}${under}${processId}/${roomId}?sessionId=${sessionId}`,
    };
  }

  /** `null` for a seat connects as a spectator. */
  static async open(scratch, room, seat) {
    const socket = new Socket(await Socket.url(room, seat));
    scratch.defer(() => socket.ws.terminate());
    socket.snapshot = await socket.next("snapshot");
    return socket;
  }

  constructor({ reply, url }) {
    this.reservation = reply;
    this.ws = new WebSocket(url);
    this.ws.on("message", (frame) => this.#read(frame));
    this.ws.on("error", () => {});
    this.ws.on("close", () => {
      this.closed = true;
      this.#wake();
    });
  }

  get facts() {
    return readFacts(this.#decoder.state);
  }

  send(type, body) {
    this.ws.send(frameOf(type, body));
  }

  /** Takes the oldest message of one of these types, waiting for it if need be. */
  async next(...types) {
    for (;;) {
      const index = this.messages.findIndex(({ type }) => types.includes(type));
      if (index >= 0) return this.messages.splice(index, 1)[0].body;
      if (this.closed)
        throw new Error(`Closed while waiting for ${types.join()}: ${JSON.stringify(this.messages)}`);
      await new Promise((resolve) => (this.#wake = resolve));
    }
  }

  all(type) {
    return this.messages.filter((message) => message.type === type).map(({ body }) => body);
  }

  act(id, action) {
    this.send("act", { id, action });
    return this.next("ack", "refused");
  }

  /** Returns once everything that the room had to say before now has arrived. */
  async settle() {
    this.send("settle");
    await this.next("refused");
  }

  async close() {
    this.ws.close();
    if (!this.closed) await once(this.ws, "close");
  }

  #read(frame) {
    this.frames.push(frame);
    if (frame[0] === JOIN) this.ws.send(Buffer.of(JOIN));
    if (frame[0] === STATE || frame[0] === PATCH) this.#decoder.decode(frame, { offset: 1 });
    if (frame[0] !== DATA) return;
    const end = 2 + (frame[1] & 0x1f);
    const [type, body] = [frame.toString("utf8", 2, end), unpack(frame.subarray(end))];
    if (type === "snapshot") body.view = JSON.parse(inflateRawSync(body.view).toString());
    this.messages.push({ type, body });
    this.#wake();
  }
}
