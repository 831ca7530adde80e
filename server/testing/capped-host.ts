import { fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { expect } from "vitest";
import { HttpRoom } from "./http.ts";
import { Socket } from "./socket.ts";

export const MB = 1024 * 1024;
const OLD_SPACE_MB = 128;
/** The young generation takes three times this. Left alone it would add more than the cap itself. */
const SEMI_SPACE_MB = 8;

/** The whole server with its default limits, in a process whose heap is capped, and with a clock that the test winds. */
export class CappedHost {
  clock = { advance: (ms) => this.ask("advance", ms) };
  #child;
  #closed;
  #stderr = "";

  /** With a content folder it has a Studio. */
  constructor(scratch, content?) {
    Object.assign(this, { scratch, content, data: scratch.folder() });
    scratch.defer(() => this.stop());
  }

  async start() {
    const { data, content } = this;
    this.#child = fork(join(import.meta.dirname, "capped-server.ts"), [JSON.stringify({ data, content })], {
      execArgv: [`--max-old-space-size=${OLD_SPACE_MB}`, `--max-semi-space-size=${SEMI_SPACE_MB}`],
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    this.#child.stderr.on("data", (text) => (this.#stderr += text));
    this.#closed = once(this.#child, "close");
    const { url, heapLimit } = await this.#answer();
    expect(heapLimit).toBe((OLD_SPACE_MB + 3 * SEMI_SPACE_MB) * MB);
    this.url = url;
    return this;
  }

  async stop() {
    this.#child?.kill("SIGKILL");
    await this.#closed;
  }

  /** One at a time. capped-server.ts has the questions. */
  ask(question, about?) {
    this.#child.send([question, about], () => {});
    return this.#answer();
  }

  room(options) {
    return HttpRoom.make(this.url, options);
  }

  connect(room, seat) {
    return Socket.open(this.scratch, room, seat);
  }

  async #answer() {
    const ended = this.#closed.then(() => Promise.reject(new Error(`The host has ended: ${this.#stderr}`)));
    const [{ answer }] = await Promise.race([once(this.#child, "message"), ended]);
    return answer;
  }
}
