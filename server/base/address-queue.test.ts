import { expect, test } from "vitest";
import { AddressQueue } from "./address-queue.ts";

test("an address's work is done in order and one at a time, while another's goes ahead", async () => {
  const turns = new AddressQueue(1);
  const slow = Promise.withResolvers();
  const done = [];
  const first = turns.take("a", () => slow.promise);
  const second = turns.take("a", () => done.push("a"));
  await turns.take("b", () => done.push("b"));
  expect(done).toEqual(["b"]);

  slow.reject(new Error("It failed."));
  await expect(first).rejects.toThrow("It failed.");
  await second;
  expect(done).toEqual(["b", "a"]);
});

test("4,096 pieces can wait, and the next is refused with the limit", async () => {
  const turns = new AddressQueue(0);
  const waiting = Array.from({ length: 4096 }, (_, n) => turns.take("a", () => n));
  await expect(turns.take("a", () => {})).rejects.toThrow("At most 4096 requests");
  expect((await Promise.all(waiting)).at(-1)).toBe(4095);
  expect(await turns.take("a", () => "again")).toBe("again");
});
