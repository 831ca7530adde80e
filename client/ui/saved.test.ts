import { beforeEach, expect, test, vi } from "vitest";

let storage;

beforeEach(() => {
  const methods = {
    getItem: (key) => storage[key] ?? null,
    setItem: (key, value) => (storage[key] = value),
  };
  storage = Object.create(methods);
  vi.stubGlobal("localStorage", storage);
  vi.stubGlobal("addEventListener", () => {});
});

/** The account as a page that is loaded at this path has it. */
async function accountAt(path) {
  vi.resetModules();
  vi.stubGlobal("document", { baseURI: `https://example.test${path}` });
  return (await import("./saved.ts")).saved("account", "");
}

test("servers under different paths of one origin see nothing of each other's", async () => {
  const paths = ["/", "/a/", "/b/"];
  for (const path of paths) {
    const account = await accountAt(path);
    expect(account.value).toBe("");
    account.set(`token for ${path}`);
  }
  for (const path of paths) expect((await accountAt(path)).value).toBe(`token for ${path}`);
});

test("what a release kept opens at the root and under a path, and each goes its own way from there", async () => {
  storage["parea.account"] = '"kept"';
  const root = await accountAt("/");
  expect(root.value).toBe("kept");
  root.set("the root's");
  const under = await accountAt("/games/");
  expect(under.value).toBe("kept");
  under.set("");
  expect([(await accountAt("/games/")).value, (await accountAt("/")).value]).toEqual(["", "the root's"]);
});
