import { deflateSync, strToU8 } from "fflate";
import { expect, test } from "vitest";
import { FINAL_CODES } from "../../shared/core/protocol.ts";
import { OFFLINE } from "./api.ts";
import { LiveSession } from "./session.ts";

/** A session that is online, with the test as its host. Its view is the list of its events. */
function online() {
  const [sent, retries] = [[], []];
  let listener;
  const session = new LiveSession({
    code: "ROOM",
    token: "token",
    evolveView: (view, event) => view.push(event),
    network: {
      open(_api, _code, _token, opened) {
        listener = opened;
        return { send: (type, body) => sent.push({ type, body }), close() {} };
      },
      now: () => performance.now(),
      after: (ms, run) => (retries.push({ ms, run }), () => {}),
    },
  });
  const tell = (type, body) => listener.message({ type, body });
  const show = (view, n = 0) =>
    tell("snapshot", {
      match: "match",
      seat: 0,
      n,
      time: 0,
      view: deflateSync(strToU8(JSON.stringify(view))),
    });
  show([]);
  return {
    session,
    retries,
    tell,
    show,
    lose: (why = OFFLINE) => listener.lost(why),
    sent: (wanted) => sent.filter(({ type }) => type === wanted).map(({ body }) => body),
  };
}

test("after a gap in the events it asks once for a snapshot, and applies none until that comes", () => {
  const { session, tell, show, sent } = online();
  for (const n of [1, 3, 4]) tell("events", [n, n, 0, [n]]);
  expect([session.view, sent("sync").length]).toEqual([[1], 1]);
  show([1, 2, 3, 4], 4);
  tell("events", [5, 5, 0, [5]]);
  expect(session.view).toEqual([1, 2, 3, 4, 5]);
});

test("only actions without a final answer are sent again, in order and under their ids", async () => {
  const { session, tell, show, lose, sent, retries } = online();
  const answers = ["stored", "refused", "not stored", "unheard"].map((action) => session.act(action));
  const first = sent("act");
  tell("ack", [first[0].id, 7]);
  tell("refused", { id: first[1].id, code: "not-your-turn" });
  tell("refused", { id: first[2].id, code: "storage-failed" });
  lose();
  retries[0].run();
  show([]);
  expect(sent("act")).toEqual([...first, first[2], first[3]]);
  expect(await Promise.all(answers.slice(0, 2))).toMatchObject([7, { code: "not-your-turn" }]);
});

test("it goes on trying, at most three seconds apart unless the host names a longer wait", () => {
  const { session, lose, retries } = online();
  for (let i = 0; i < 50; i++) {
    lose();
    retries[i].run();
  }
  expect(session.status.value.is).toBe("offline");
  expect(retries[0].ms).toBeLessThanOrEqual(200);
  expect(retries.slice(4).filter(({ ms }) => ms < 1500 || ms > 3000)).toEqual([]);
  lose({ ...OFFLINE, retryAfter: 60 });
  expect(retries.at(-1).ms).toBe(60_000);
});

test.for(FINAL_CODES)("%s stops it for good, and answers what was waiting", async (code) => {
  const { session, lose, retries } = online();
  const waiting = session.act("roll");
  lose({ code });
  expect([session.status.value.is, retries]).toEqual(["stopped", []]);
  expect([await waiting, await session.act("hold")]).toEqual([{ code }, { code }]);
});

test("the chat goes back with a host that was restored from a backup", () => {
  const { session, tell } = online();
  tell("chat", [{ n: 1 }, { n: 2, text: "lost" }, { n: 3, text: "lost" }]);
  tell("chat", [{ n: 1 }]);
  tell("chat", [{ n: 2, text: "new" }]);
  expect(session.chat.value).toEqual([{ n: 1 }, { n: 2, text: "new" }]);
});

test("chat lines that come again on a new link are shown once", () => {
  const { session, tell } = online();
  tell("chat", [{ n: 1 }, { n: 2 }]);
  tell("chat", [{ n: 1 }, { n: 2 }, { n: 3 }]);
  expect(session.chat.value).toEqual([{ n: 1 }, { n: 2 }, { n: 3 }]);
});
