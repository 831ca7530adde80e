import { expect } from "vitest";
import { refused, test } from "../testing/fixtures.ts";
import { spiesHost, spiesRoom, win } from "../testing/spies.ts";

const teamsOf = ({ seats }) => seats.map(({ choice }) => choice.team);
const BLUE = { choice: { team: "blue" } };

test("a match waits for the choices that its game needs, gets them, and a rematch keeps them", async ({
  scratch,
}) => {
  const host = await spiesHost(scratch);
  const room = await host.room({ game: "spies", names: ["Ada", "Bo"], start: false });
  expect(await room.report()).toMatchObject({ cannotStart: "Somebody must be blue." });
  expect(await room.post(0, "start")).toMatchObject({
    body: { error: { message: "Somebody must be blue." } },
  });

  await room.post(1, "choice", BLUE);
  await host.restart();
  await room.post(0, "start");
  expect((await room.report()).view.teams).toEqual({ 0: "red", 1: "blue" });
  expect(await room.post(0, "choice", BLUE)).toMatchObject(refused(409, "wrong-phase"));
  await win(room);
  await room.post(0, "rematch");
  expect(teamsOf(await room.report())).toEqual(["red", "blue"]);
});

test("only the leader chooses for others, and a wrong choice changes nothing", async ({ scratch }) => {
  const room = await (await spiesHost(scratch)).room({ game: "spies", names: ["Ada", "Bo"], start: false });
  expect(await room.post(1, "choice", { ...BLUE, seat: 0 })).toMatchObject(refused(403, "not-leader"));
  expect((await room.post(0, "choice", { choice: { team: "green" } })).body.error.message).toContain(
    "choice.team",
  );
  expect((await room.post(0, "choice", { ...BLUE, seat: 1 })).status).toBe(200);
  expect(teamsOf(await room.report())).toEqual(["red", "blue"]);
});

test("whoever does not hear a line learns nothing of it: no text, no gap in the numbers, no typing", async ({
  scratch,
}) => {
  const host = await spiesHost(scratch);
  const room = await spiesRoom(host.url, ["ada", "bo", "cy"]);
  const [ada, bo, cy] = await Promise.all([0, 1, 2].map((seat) => host.connect(room, seat)));
  ada.send("signal", { kind: "typing" });
  expect(await bo.next("signal")).toEqual([0, { kind: "typing" }]);
  await room.post(0, "chat", { text: "for red" });
  await room.post(2, "chat", { text: "for blue" });
  await win(room);
  await room.post(0, "chat", { text: "for all" });
  await cy.settle();
  await bo.settle();

  const heard = (socket) => socket.all("chat").flatMap((lines) => lines.map(({ n, text }) => `${n} ${text}`));
  expect(heard(bo)).toEqual(["1 for red", "2 for all"]);
  expect(heard(cy)).toEqual(["1 for blue", "2 for all"]);
  expect(cy.all("signal")).toEqual([]);

  await host.restart();
  for (const [seat, lines] of [
    [2, heard(cy)],
    [null, ["1 for all"]],
  ]) {
    const socket = await host.connect(room, seat);
    await socket.settle();
    expect(heard(socket)).toEqual(lines);
  }
});
