import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { contentCopy } from "../../server/testing/content.ts";
import { HostProcess, ROOT } from "../../server/testing/host-process.ts";
import { Scratch } from "../../server/testing/scratch.ts";
import { Player } from "./player.ts";
import { skipPainting, slowFrames } from "./screen.ts";

export { expect };

const DEVICES = {
  laptop: { viewport: { width: 1280, height: 720 } },
  television: { viewport: { width: 1920, height: 1080 } },
  phone: { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true },
  small: { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true },
};
const LOGGED_ERROR = '"level":50';

export async function startHost(scratch, content) {
  const host = await new HostProcess(scratch, {
    command: [process.execPath, join(ROOT, "bin/parea.js"), "host"],
    // All the players are at one address, and would else be held to one player's share of the host's time.
    flags: ["--allow-host", "lan.test", "--content", content.folder, "--limit", "addressSharePercent=100"],
  }).start();
  return Object.assign(host, { content, lanUrl: `http://lan.test:${host.port}/` });
}

export const test = base.extend({
  /** Whether players get slow frames, and blank canvases unless they ask for `isPainted`. */
  sparesDrawing: [false, { option: true }],

  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async scratch({}, use) {
    const scratch = new Scratch();
    await use(scratch);
    await scratch.clear();
  },

  /** The host's own content folder: a copy of the tests' tree, with a `write` to change it by. */
  async content({ scratch }, use) {
    await use(contentCopy(scratch));
  },

  /** A host that no other test has used, or will. */
  async host({ scratch, content }, use) {
    const host = await startHost(scratch, content);
    await use(host);
    expect(host.stderr).not.toContain(LOGGED_ERROR);
  },

  workerHost: [
    // oxlint-disable-next-line no-empty-pattern -- As above.
    async ({}, use) => {
      const scratch = new Scratch();
      await use(await startHost(scratch, contentCopy(scratch)));
      await scratch.clear();
    },
    { scope: "worker" },
  ],

  /**
   * A host that is running already, for a test that keeps to rooms and files of its own making. One that
   * changes what a newcomer sees, such as the public rooms or the leaderboards, takes `host`.
   */
  async sharedHost({ workerHost }, use) {
    await use(workerHost);
    expect(workerHost.stderr).not.toContain(LOGGED_ERROR);
  },

  /** Makes players, each in a browser context of their own. None may log an error or call on another host. */
  async player({ browser, scratch, sparesDrawing }, use) {
    const players = [];
    await use(async (name, device = "laptop", { isPainted = !sparesDrawing, ...options } = {}) => {
      const context = await browser.newContext({ ...DEVICES[device], ...options });
      scratch.defer(() => context.close());
      if (sparesDrawing) await context.addInitScript(slowFrames);
      if (!isPainted) await context.addInitScript(skipPainting);
      const player = new Player(name, await context.newPage(), Boolean(DEVICES[device].hasTouch));
      players.push(player);
      return player;
    });
    for (const { name, errors, hosts } of players) {
      expect(errors, `${name}'s console`).toEqual([]);
      expect(hosts.size, `${name} called on ${[...hosts].join(", ")}`).toBeLessThanOrEqual(1);
    }
  },
});
