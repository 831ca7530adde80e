import { expect } from "vitest";
import { Stroll } from "../../client/features/commons/stroll.ts";
import { Api } from "../../client/net/api.ts";

/** The browser's own link to the world, in Node, with a timer for its frames. */
export class Stroller {
  heard = [];
  push = { x: 0, y: 0 };

  constructor(scratch, url, name, key = `the secret key of ${encodeURIComponent(name)}`) {
    this.stroll = new Stroll(new Api(url, key), () => ({ name, look: 0 }));
    this.stroll.onHeard = (message) => this.heard.push(message);
    const frames = setInterval(() => this.visit?.frame(false), 16);
    this.stroll.visit.subscribe((visit) => visit && (visit.steer = () => this.push));
    scratch.defer(() => {
      clearInterval(frames);
      this.stroll.stop();
    });
  }

  get visit() {
    return this.stroll.visit.value;
  }

  /** Where the server has each walker, by name. */
  get places() {
    return Object.fromEntries(
      [...(this.visit?.state.walkers.values() ?? [])].map(({ name, x, y }) => [name, [x, y]]),
    );
  }

  async enter(scene) {
    this.stroll.go(scene);
    await expect.poll(() => this.visit !== null).toBe(true);
    return this;
  }

  /** Walks until the condition holds or the scene is left, and then waits for the server to agree. */
  async walk(x, y, isDone = () => false) {
    const { visit } = this;
    Object.defineProperty(this, "push", {
      configurable: true,
      get: () => (this.visit !== visit || isDone(visit.at) ? { x: 0, y: 0 } : { x, y }),
    });
    await expect
      .poll(() => (this.visit === visit ? isDone(visit.at) && visit.isSettled : this.visit !== null))
      .toBe(true);
    Object.defineProperty(this, "push", { writable: true, value: { x: 0, y: 0 } });
  }

  async next(type) {
    await expect.poll(() => this.heard.map((message) => message.type)).toContain(type);
    return this.heard.splice(
      this.heard.findIndex((message) => message.type === type),
      1,
    )[0].body;
  }
}
