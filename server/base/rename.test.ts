import { expect, test, vi } from "vitest";
import { renameOver } from "./rename.ts";

function triesOn(platform, codes) {
  vi.spyOn(process, "platform", "get").mockReturnValue(platform);
  const rename = vi.fn(() => {
    const code = codes.shift();
    if (code) throw Object.assign(new Error(code), { code });
  });
  renameOver("new", "old", rename);
  return rename.mock.calls.length;
}

test("only on Windows, and only for a file that is held open, a rename is tried again", () => {
  expect(triesOn("win32", ["EPERM", "EBUSY"])).toBe(3);
  expect(() => triesOn("win32", ["ENOENT"])).toThrow("ENOENT");
  expect(() => triesOn("linux", ["EPERM"])).toThrow("EPERM");
});
