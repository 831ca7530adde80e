// Records and writes for the tests of stores.

export const matchIn = (code, id = `${code}-match`) => ({
  id,
  code,
  game: "any",
  config: { name: "Ζωή'); drop table rooms; --\u0000" },
  secret: "ab".repeat(32),
  nonces: [],
  players: [],
  phase: "lobby",
  outcome: null,
  createdAt: 1_800_000_000_123,
  startedAt: null,
  finishedAt: null,
});
export const entry = (seq) => ({
  seq,
  version: 1,
  time: seq * 3e9,
  seat: 0,
  actionId: `id ${seq}`,
  input: { type: "x" },
  events: [{ seq }],
});
export const write = (code, epoch, seqs, rest = {}) => ({
  code,
  epoch,
  room: null,
  matches: [],
  entries: seqs.map((seq) => ({ match: `${code}-match`, entry: entry(seq) })),
  chat: [],
  forgetChatUpTo: 0,
  ...rest,
});

/** Packs each match that is due by then, and gives their ids. */
export async function packAll(store, now = 4e12) {
  const packed = [];
  for (let match; (match = await store.takeToPack(now)); packed.push(match))
    while (await store.packPage(match));
  return packed;
}
