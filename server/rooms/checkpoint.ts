// A long turn-based match as it stood after some entry, so that loading it need not fold its whole journal.
// It is only a cache. One that is damaged, or was made by other rules, is passed over and soon made anew.
import { hash } from "node:crypto";
import { crc32 } from "node:zlib";
import { pack, unpack } from "msgpackr";
import type { Game, Seat } from "../../shared/core/game.ts";
import type { Position } from "../../shared/core/match.ts";

const SUM_BYTES = 4;

export interface Checkpoint {
  position: Position;
  saves: [seat: Seat, save?: unknown][];
  actionIds: Uint8Array;
}

/** Its author raises `stateVersion`. The texts of two of its functions catch most of the times that they forget. */
function rulesOf(game: Game): string {
  return hash(
    "sha256",
    [game.version, game.stateVersion, game.initial.toString(), game.evolve.toString()].join(),
  );
}

export function packCheckpoint(game: Game, { actionIds, ...rest }: Checkpoint): Buffer {
  const body = pack([rulesOf(game), JSON.stringify(rest), actionIds]);
  const bytes = Buffer.concat([Buffer.alloc(SUM_BYTES), body]);
  bytes.writeUInt32LE(crc32(body));
  return bytes;
}

export function unpackCheckpoint(game: Game, stored: Uint8Array): Checkpoint | null {
  const bytes = Buffer.from(stored.buffer, stored.byteOffset, stored.length);
  const body = bytes.subarray(SUM_BYTES);
  if (body.length === 0 || bytes.readUInt32LE() !== crc32(body)) return null;
  const [rules, json, actionIds] = unpack(body) as [string, string, Uint8Array];
  return rules === rulesOf(game) ? { ...(JSON.parse(json) as Checkpoint), actionIds } : null;
}
