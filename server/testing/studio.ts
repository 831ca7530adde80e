import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect } from "vitest";
import { Session } from "../../client/features/studio/session.ts";
import { StudioApi } from "../../client/features/studio/studio-api.ts";
import { FEATURES, test as base, TestHost } from "./fixtures.ts";
import { call } from "./http.ts";

/** Every file under a folder by its path, leaving out the Studio's own. */
export function filesUnder(folder, encoding: BufferEncoding = "latin1") {
  if (!existsSync(folder)) return {};
  return Object.fromEntries(
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter(
        (entry) =>
          entry.isFile() && !/\.studio.(?:drafts|deleted)/.test(entry.parentPath) && entry.name !== "lock",
      )
      .map(({ parentPath, name }) => [
        relative(folder, join(parentPath, name)),
        readFileSync(join(parentPath, name), encoding),
      ]),
  );
}

/** A browser's storage, which a second session can be given, as after a reload. */
export function memoryShelf() {
  let copy = null;
  return {
    load: async () => structuredClone(copy),
    add: (lineage, update, isOwn) =>
      void (copy = {
        lineage,
        updates: [...(copy?.updates ?? []), update],
        hasUnsent: isOwn || copy?.hasUnsent,
      }),
    sent: () => void (copy &&= { ...copy, hasUnsent: false }),
    clear: async () => void (copy = null),
  };
}

/** The Studio of a host, in this process or another, and its workspace. */
export class TestStudio {
  constructor(scratch, host, data, folder) {
    Object.assign(this, {
      scratch,
      host,
      folder,
      key: readFileSync(join(data, "editor-key"), "utf8").trim(),
    });
  }

  static async start(scratch, options = {}) {
    const [data, content] = [scratch.folder(), join(scratch.folder(), "not", "made")];
    const host = new TestHost(scratch, {
      features: [...FEATURES, "studio"],
      data,
      content,
      ...options,
    });
    return new TestStudio(scratch, await host.start(), data, content);
  }

  get files() {
    return filesUnder(this.folder);
  }

  write(path, bytes) {
    mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    writeFileSync(join(this.folder, path), bytes);
  }

  call(method, path, body?, headers?) {
    return call(this.host.url, method, `studio/api/${path}`, {
      token: this.key,
      headers,
      body: body instanceof Uint8Array ? Buffer.from(body) : body,
    });
  }

  /** The page's own session, over a real socket. */
  async open(kind, name, { who = "Ada", shelf = memoryShelf(), url = this.host.url } = {}) {
    const session = new Session(new StudioApi(url, () => this.key), { kind, name }, () => who, shelf);
    this.scratch.defer(() => session.close());
    await expect.poll(() => session.isReady.value || session.ended.value).toBeTruthy();
    return session;
  }
}

export const test = base.extend({
  async studio({ scratch }, use) {
    await use(await TestStudio.start(scratch));
  },
});
