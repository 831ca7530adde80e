import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { contentCopy } from "../../server/testing/content.ts";
import { HostProcess, ROOT } from "../../server/testing/host-process.ts";
import { Scratch } from "../../server/testing/scratch.ts";
import { Player } from "./player.ts";

export { expect };

const DEVICES = {
  laptop: { viewport: { width: 1280, height: 720 } },
  phone: { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true },
};

export const test = base.extend({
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

  async host({ scratch, content }, use) {
    const command = [process.execPath, join(ROOT, "bin/parea.js"), "host"];
    const host = await new HostProcess(scratch, {
      command,
      flags: ["--allow-host", "lan.test", "--content", content.folder],
    }).start();
    await use(Object.assign(host, { lanUrl: `http://lan.test:${host.port}/` }));
    expect(host.stderr).not.toContain('"level":50');
  },

  /** Makes players, each in a browser context of their own. None may log an error or call on another host. */
  async player({ browser, scratch }, use) {
    const players = [];
    await use(async (name, device = "laptop", options = {}) => {
      const context = await browser.newContext({ ...DEVICES[device], ...options });
      scratch.defer(() => context.close());
      players.push(new Player(name, await context.newPage(), device === "phone"));
      return players.at(-1);
    });
    for (const { name, errors, hosts } of players) {
      expect(errors, `${name}'s console`).toEqual([]);
      expect(hosts.size, `${name} called on ${[...hosts].join(", ")}`).toBeLessThanOrEqual(1);
    }
  },
});
