import { spies } from "../../shared/core/testing/spies.ts";
import { TestHost } from "./fixtures.ts";
import { HttpRoom } from "./http.ts";

/** The options of a request from somebody whom `identify` knows. */
export const as = (id) => ({ headers: { "X-User": id } });

export function identify({ headers: { "x-user": id } }) {
  return id ? { id, name: id.toUpperCase() } : null;
}

export const spiesHost = (scratch, options) =>
  new TestHost(scratch, { games: [spies], identify, ...options }).start();

export async function spiesLobby(url, ids) {
  const room = await HttpRoom.make(url, { game: "spies", names: [], start: false });
  for (const id of ids) await room.sit(id, as(id));
  room.headers = ids.map((id) => as(id).headers);
  return room;
}

/** A started match of signed-in people, of whom the last is blue. */
export async function spiesRoom(url, ids = ["ada", "bo"]) {
  const room = await spiesLobby(url, ids);
  await room.post(ids.length - 1, "choice", { choice: { team: "blue" } });
  await room.post(0, "start");
  return room;
}

/** The action with which seat 0 wins. */
export async function winningAction(room) {
  return { type: "name", word: (await room.report(1)).view.words[1] };
}

export async function win(room) {
  return room.act(0, await winningAction(room));
}
