import { call, HttpRoom } from "./http.ts";

export const askFrom = (url, match, seq, more) =>
  call(url, "POST", "api/matches", { body: { from: { match, seq }, ...more } });

/** A waiting room that goes on from an entry of a room's finished match. `people` are `[name, seat?]`. */
export async function roomFrom(old, seq, people) {
  const made = await askFrom(old.url, (await old.report()).match, seq);
  if (made.status !== 201) throw new Error(made.text);
  const room = new HttpRoom(old.url, made.body.code);
  for (const [name, seat] of people) await room.sit(name, { body: { name, seat } });
  return room;
}
