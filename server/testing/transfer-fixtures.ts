import { expect } from "vitest";
import { transfer } from "../features/transfer/feature.ts";
import { BOARD, open, test as base, TestHost } from "./fixtures.ts";
import { HttpRoom } from "./http.ts";
import { cutAt, goBetween } from "./transfers.ts";
import { ReceivingStore } from "./receiving-store.ts";

const features = [transfer()];
export const test = base.extend({
  host: async ({ scratch }, use) => use(await new TestHost(scratch, { features }).start()),
  async room({ host }, use) {
    const room = await host.room({ config: { board: BOARD }, names: ["Ada", "Ζωή", "Cy"] });
    await room.act(0, open(0, 0), "first");
    await use(room);
  },
  receiver: async ({ scratch }, use) => use(await ReceivingStore.open(scratch)),
  between: async ({ scratch, host }, use) => use(await goBetween(scratch, host.url)),
});

/** Stops the sender, and serves the receiver's data in its place. */
export async function goOnAt(receiver, host, room, options = {}) {
  await Promise.all([host.stop(), receiver.store.close()]);
  const next = Object.assign(new TestHost(host.scratch, { features, ...options }), { data: receiver.data });
  await next.start();
  return [next, Object.assign(new HttpRoom(next.url, room.code), { tokens: room.tokens })];
}

export async function cutShort(receiver, between, link, when, step) {
  const { meddle } = between;
  between.meddle = cutAt(when, step, () => receiver.stop.abort());
  await expect(receiver.adopt(link)).rejects.toThrow("cannot be reached");
  between.meddle = meddle;
}
