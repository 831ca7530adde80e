// What a finished match takes on disk, as it was played and once it is packed.
import { randomBytes, randomUUID } from "node:crypto";
import { emptyRoom } from "../../server/rooms/roster.ts";
import { openSqliteStore } from "../../server/store/sqlite.ts";
import type { MatchRecord, StoredEntry } from "../../server/store/store.ts";
import { Match } from "../../shared/core/match.ts";
import { Random } from "../../shared/core/random.ts";
import { seedFromText } from "../../shared/core/seed.ts";
import { mines } from "../../shared/games/mines/game.ts";
import { withScratch } from "./borrowed.ts";
import { planRoom, SEATS } from "./rooms/workload.ts";
import { printTable } from "./table.ts";

const LONGEST_THOUGHT_MS = 2000;

export interface JournalSize {
  /** The bytes of SQLite's pages in use that the journals added, with their index. */
  played: number;
  packed: number;
  /** Of the whole process, for the packing. */
  cpuMs: number;
}

/** Stores the journals in turns, as matches that are played at once are, and then packs them. */
export function journalSize(journals: StoredEntry[][]): Promise<JournalSize> {
  return withScratch(async (scratch) => {
    const store = await openSqliteStore(scratch.folder());
    scratch.defer(() => store.close());
    const matches = journals.map((_, i) => finishedMatch(String(i).padStart(8, "0")));
    for (const match of matches) await store.createRoom(emptyRoom(match.code, false), match);
    const empty = await store.size();
    const entries = matches
      .flatMap(({ id }, i) => (journals[i] ?? []).map((entry) => ({ match: id, entry })))
      .toSorted((a, b) => a.entry.seq - b.entry.seq);
    const code = matches[0]?.code ?? "";
    await store.commit([{ code, epoch: 0, room: null, matches: [], entries, chat: [], forgetChatUpTo: 0 }]);
    const played = (await store.size()) - empty;
    const before = process.cpuUsage();
    for (const { id } of matches) while (await store.packPage(id));
    const { user, system } = process.cpuUsage(before);
    return { played, packed: (await store.size()) - empty, cpuMs: (user + system) / 1000 };
  });
}

export function finishedMatch(code: string): MatchRecord {
  const times = { createdAt: 0, startedAt: 0, finishedAt: 0 };
  const rest = { game: "any", config: {}, secret: "", nonces: [], players: [], outcome: null };
  return { id: code + code, code, phase: "finished", ...times, ...rest };
}

/** As a browser's outbox makes them. */
export function countedIds(): () => string {
  const prefix = randomBytes(4).toString("hex");
  let count = 0;
  return () => prefix + (count++).toString(36);
}

/** The rooms benchmark's moves, which are in no order, and then an open of each cell until the match ends. */
export function minesJournal(
  index: number,
  side: number,
  moves: number,
  newIds: () => () => string,
): StoredEntry[] {
  const plan = planRoom(index, side);
  const seed = seedFromText(`journal ${index}`);
  const [match, random] = [
    new Match(mines, mines.config.parse({ board: plan.board }), seed),
    new Random(seed, ""),
  ];
  const ids = Array.from({ length: SEATS }, newIds);
  const journal: StoredEntry[] = [];
  function play(input: Parameters<Match["play"]>[0], seat: number | null): void {
    const step = match.play(input, seat, match.time + random.below(LONGEST_THOUGHT_MS));
    if ("entry" in step) journal.push({ ...step.entry, actionId: ids[seat ?? -1]?.() ?? null });
  }
  play({ type: "@start", seats: [...ids.keys()] }, null);
  for (let i = 0; i < moves; i++) play(plan.moves.next().value, random.below(SEATS));
  for (let cell = 0; !match.outcome(); cell++) {
    const open = { type: "open", x: cell % side, y: Math.floor(cell / side) };
    play(open, 0);
  }
  return journal;
}

export async function benchJournal(): Promise<void> {
  const rows = [["Matches", "Moves each", "Bytes a move, as played", "Packed", "CPU to pack a move (µs)"]];
  const cases = [
    ["10 on 100×100", 10, 100, 5000, countedIds],
    ["200 on 24×24", 200, 24, 250, countedIds],
    ["10 on 100×100, with UUIDs as action ids", 10, 100, 5000, () => randomUUID],
  ] as const;
  for (const [name, count, side, moves, newIds] of cases) {
    const journals = Array.from({ length: count }, (_, i) => minesJournal(i, side, moves, newIds));
    const all = journals.flat().length;
    const { played, packed, cpuMs } = await journalSize(journals);
    const each = [played, packed, cpuMs * 1000].map((total) => (total / all).toFixed(1));
    rows.push([name, (all / count).toFixed(0), ...each]);
  }
  printTable(rows);
}
