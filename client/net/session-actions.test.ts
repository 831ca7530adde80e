import { deflateSync, strToU8 } from "fflate";
import { expect, test } from "vitest";
import { OFFLINE } from "./api.ts";
import { LiveSession } from "./session.ts";

/** A session, with the test as its host. */
function hosted(keeper) {
  const sent = [];
  let listener;
  const session = new LiveSession({
    code: "ROOM",
    token: "token",
    evolveView() {},
    keeper,
    network: {
      open(_api, _code, _token, opened) {
        listener = opened;
        return { send: (type, body) => type === "act" && sent.push(body), close() {} };
      },
      now: () => performance.now(),
      after: () => () => {},
    },
  });
  return {
    session,
    sent,
    show: (match) => {
      const body = { match, seat: 0, n: 0, time: 0, view: deflateSync(strToU8("{}")) };
      listener.message({ type: "snapshot", body });
    },
    ack: (id) => listener.message({ type: "ack", body: [id, 1] }),
    reconnect: () => {
      listener.lost(OFFLINE);
      session.hurry();
    },
  };
}

test("an action names its match, and again when it is sent after a lost link", () => {
  const { session, sent, show, reconnect } = hosted();
  show("first");
  void session.act("roll");
  reconnect();
  show("first");
  const message = { id: sent[0].id, action: "roll", match: "first" };
  expect(sent).toEqual([message, message]);
});

test("an action that is made before the first snapshot waits for it, and names that match", () => {
  const { session, sent, show } = hosted();
  void session.act("roll");
  expect(sent).toEqual([]);
  show("first");
  expect(sent).toMatchObject([{ action: "roll", match: "first" }]);
});

test("actions without an answer do not follow the player into a rematch", async () => {
  const { session, sent, show, reconnect } = hosted();
  show("first");
  const unanswered = session.act("roll");
  reconnect();
  const unsent = session.act("hold");
  show("second");
  void session.act("pass");

  expect(sent).toMatchObject([
    { action: "roll", match: "first" },
    { action: "pass", match: "second" },
  ]);
  expect(await unanswered).toMatchObject({ code: "wrong-phase" });
  expect(await unsent).toMatchObject({ code: "wrong-phase" });
});

test("actions without an answer outlast the page, for the same seat of the same match", () => {
  const kept = new Map();
  const keeper = {
    read: (place) => kept.get(place) ?? [],
    write: (place, actions) => kept.set(place, actions),
  };
  const nextPage = (match) => {
    const page = hosted(keeper);
    page.show(match);
    return page;
  };
  const first = nextPage("first");
  for (const action of ["answered", "flag"]) void first.session.act(action);
  first.ack(first.sent[0].id);
  first.session.stop();

  expect(nextPage("second").sent).toEqual([]);
  const again = nextPage("first");
  expect(again.sent).toEqual([first.sent[1]]);
  again.ack(again.sent[0].id);
  expect(nextPage("first").sent).toEqual([]);
});
