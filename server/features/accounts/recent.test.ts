import { expect, test } from "vitest";
import { TestClock } from "../../testing/test-clock.ts";
import { Recent } from "./recent.ts";

test("a slow answer is shared for ten times what it took, and a failure is not kept", async () => {
  const clock = new TestClock();
  const recent = new Recent(clock);
  let asked = 0;
  const get = () => recent.get("board", () => clock.advance(30).then(() => ++asked));
  expect(await Promise.all([get(), get()])).toEqual([1, 1]);
  await clock.advance(299);
  expect(await get()).toBe(1);
  await clock.advance(1);
  await expect(recent.get("board", () => Promise.reject(new Error("down")))).rejects.toThrow("down");
  expect(await get()).toBe(2);
});
