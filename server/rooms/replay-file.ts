import { setTimeout as sleep } from "node:timers/promises";
import { FROM_REPLAY_FORMAT, type Replay, REPLAY_FORMAT } from "../../shared/core/replay.ts";
import { commitmentTo } from "../../shared/core/seed.ts";
import type { MatchRecord, Store } from "../store/store.ts";

const LINES_A_PIECE = 250;
/** After each piece it rests so many times as long as that took, or a long replay would fill the core. */
const REST_FACTOR = 3;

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
  for (let after = 0; ; after += LINES_A_PIECE) {
    const began = performance.now();
    const lines = await store.readReplayLines(match.id, after, LINES_A_PIECE);
    const took = performance.now() - began;
    if (lines.length > 0) yield (after === 0 ? "\n" : ",\n") + lines.join(",\n");
    if (lines.length < LINES_A_PIECE) break;
    await sleep(REST_FACTOR * took);
  }
  yield "\n]}\n";
}
