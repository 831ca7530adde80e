import { expect } from "vitest";
import { test, TestHost } from "../../testing/fixtures.ts";
import { call } from "../../testing/http.ts";
import { accounts } from "./feature.ts";

test("an account's room that has moved away is marked so", async ({ scratch }) => {
  const host = await new TestHost(scratch, { features: [accounts()] }).start();
  const { code, tokens } = await host.room();
  const body = { name: "Ada", password: "long enough" };
  const { token } = (await call(host.url, "POST", "api/account/sign-up", { body })).body;
  const list = async () =>
    (
      await call(host.url, "POST", "api/account/seats", {
        token,
        body: { seats: [{ code, token: tokens[0] }] },
      })
    ).body;
  const [before] = await list();
  expect([before.code, before.moved]).toEqual([code, undefined]);

  const { epoch, room } = await host.store.claimRoom(code);
  const move = { stage: "gone", to: "http://127.0.0.1:1/", link: null };
  await host.store.commit([
    { code, epoch, room: { ...room, move }, matches: [], entries: [], chat: [], forgetChatUpTo: 0 },
  ]);
  expect(await list()).toEqual([{ ...before, moved: true }]);
});
