import { FROM_REPLAY_FORMAT, type Replay, REPLAY_FORMAT } from "../../shared/core/replay.ts";
import { commitmentTo } from "../../shared/core/seed.ts";
import { journalPages, type MatchRecord, type Store } from "../store/store.ts";

/** A finished match's replay file in pieces, an entry a line. */
export async function* replayFile(store: Store, match: MatchRecord): AsyncGenerator<string> {
  const { from } = match;
  const head: Omit<Replay, "entries"> = {
    format: from ? FROM_REPLAY_FORMAT : REPLAY_FORMAT,
    game: match.game,
    config: match.config,
    commitment: commitmentTo(match.secret),
    secret: match.secret,
    nonces: match.nonces.map(({ nonce }) => nonce),
    seats: [...match.players],
    from: from && { match: from.match, seq: from.seq, seed: from.seed },
  };
  yield `${JSON.stringify(head).slice(0, -1)},"entries":[`;
  let separator = "\n";
  for await (const page of journalPages(store, match.id)) {
    yield separator + page.map(({ actionId: _actionId, ...entry }) => JSON.stringify(entry)).join(",\n");
    separator = ",\n";
  }
  yield "\n]}\n";
}
