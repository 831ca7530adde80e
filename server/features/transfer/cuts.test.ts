import { describe, expect } from "vitest";
import { open, refused } from "../../testing/fixtures.ts";
import { cutShort, goOnAt, test } from "../../testing/transfer-fixtures.ts";
import { adoptLink, CUTS } from "../../testing/transfers.ts";
import { ReceivingStore } from "../../testing/receiving-store.ts";
import { RETRY_MS } from "./feature.ts";
import { PATIENCE_MS } from "./player-routes.ts";

describe("a move that is cut", () => {
  test.for(CUTS)(
    "%s %s leaves at most one host able to go on, and exactly one after a retry",
    async ([when, step], { scratch, host, room, receiver, between }) => {
      const link = await adoptLink(room, 1, between.url);
      await cutShort(receiver, between, link, when, step);
      await host.restart();
      const isFenced = step !== "check" && !(when === "before" && step === "fence");
      const isReleased = when === "after" && step === "release";
      expect((await room.act(0, open(2, 0))).status).toBe(isReleased ? 410 : isFenced ? 503 : 200);
      expect(await receiver.holds(room.code)).toBe(false);
      if (isFenced)
        await expect((await ReceivingStore.open(scratch)).adopt(link)).rejects.toThrow("has been used");

      receiver.url = "http://192.0.2.7:3000/";
      await receiver.adopt(link);
      expect((await room.act(0, open(3, 0))).body.error).toMatchObject({
        code: "moved",
        movedTo: receiver.url,
      });
      expect(await receiver.holds(room.code)).toBe(true);
      expect((await receiver.store.transfers.readParcel(room.code)).entries).toBe(isFenced ? 2 : 3);
    },
  );

  test.for(["journal", "release"])(
    "before %s can be called off, and then the receiver cannot go on",
    async (step, { room, receiver, between }) => {
      const link = await adoptLink(room, 1, between.url);
      await cutShort(receiver, between, link, "before", step);
      expect((await room.post(0, "hosting/cancel")).status).toBe(200);
      await expect(receiver.adopt(link)).rejects.toThrow("called off");
      expect(await receiver.holds(room.code)).toBe(false);
      expect((await room.act(0, open(2, 0))).status).toBe(200);
      // The receiver has had the secret.
      expect(await room.report(0)).toMatchObject({ moved: true, nextHost: null });

      await receiver.adopt(await adoptLink(room));
      expect((await receiver.store.transfers.readParcel(room.code)).entries).toBe(3);
    },
  );

  test("can be called off by any player after a minute, by no stranger, and not once it is released", async ({
    host,
    room,
    receiver,
    between,
  }) => {
    await cutShort(receiver, between, await adoptLink(room, 1, between.url), "after", "fence");
    expect(await room.post(2, "hosting/cancel")).toMatchObject(refused(403, "not-leader"));
    await host.clock.advance(PATIENCE_MS);
    expect(await room.post(null, "hosting/cancel", {}, { token: "made-up" })).toMatchObject(
      refused(503, "moving"),
    );
    expect((await room.post(2, "hosting/cancel")).status).toBe(200);

    await cutShort(receiver, between, await adoptLink(room, 1, between.url), "after", "release");
    expect(await room.post(0, "hosting/cancel")).toMatchObject(refused(410, "moved"));
  });

  test("after the copy is kept closed, and ended without the link once the sender answers", async ({
    host,
    room,
    receiver,
    between,
  }) => {
    await cutShort(receiver, between, await adoptLink(room, 1, between.url), "after", "release");
    between.meddle = () => ({ status: 404, body: { error: { code: "not-found", message: "Wrong data." } } });
    const [next, moved] = await goOnAt(receiver, host, room);
    await expect.poll(() => next.logs).toContain("an earlier move could not be finished");
    expect(await moved.act(0, open(2, 0))).toMatchObject(refused(503, "unavailable"));
    between.meddle = () => ({ status: 200, body: {} });
    await next.clock.advance(RETRY_MS);
    await expect.poll(async () => (await moved.act(0, open(2, 0))).status).toBe(200);
  });

  test("by a fence that cannot be saved has sent nothing", async ({ host, room, receiver, between }) => {
    const link = await adoptLink(room, 1, between.url);
    host.onCommit = () => Promise.reject(new Error("disk full"));
    between.meddle = async (step, forward) => {
      between.last = await forward();
      if (step === "fence") receiver.stop.abort();
      return between.last;
    };
    await expect(receiver.adopt(link)).rejects.toThrow("Try the same link again");
    expect(between.last).toMatchObject(refused(503, "storage-failed"));
    host.onCommit = (commit) => commit();
    expect(await room.report(0)).toMatchObject({ moved: false, nextHost: 1 });
  });
});
