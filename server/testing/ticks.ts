import { patched } from "../../shared/core/realtime/patch.ts";

export const TICK_MS = 1000 / 30;

/** A bare socket in a real-time match, with the view that its frames add up to. */
export class Viewer {
  tick = 0;
  events = [];
  confirms = true;

  constructor(socket) {
    this.socket = socket;
    this.view = socket.snapshot.view;
  }

  /** Takes in all that the room has sent so far. */
  async catchUp() {
    await this.socket.settle();
    this.read();
    if (this.confirms) this.socket.send("input", [this.tick]);
    return this;
  }

  read() {
    for (const { type, body } of this.socket.messages.splice(0)) {
      if (type === "pause") this.pause = body;
      if (type !== "frame") continue;
      this.tick = body[0];
      this.view = patched(this.view, body[1]);
      this.events.push(...(body[2] ?? []));
    }
  }

  /** For the next tick. It returns once the server has it. */
  async steer(...values) {
    this.socket.send("input", [this.tick, this.tick + 1, 0, ...values]);
    await this.catchUp();
  }
}

/** A started match with a viewer in each seat, at the end of its countdown. `run` winds the host's clock on by ticks. */
export async function startTicking(host, options) {
  const room = await host.room({ game: "tag", ...options });
  const viewers = [];
  for (const seat of room.tokens.keys()) viewers.push(new Viewer(await host.connect(room, seat)));
  async function run(ticks, ms = TICK_MS + 1e-6) {
    for (let i = 0; i < ticks; i++) {
      await host.clock.advance(ms);
      await Promise.all(viewers.map((viewer) => viewer.catchUp()));
    }
  }
  await run(1, 0);
  await run(1, 3000 - TICK_MS / 2);
  return { room, viewers, run };
}
