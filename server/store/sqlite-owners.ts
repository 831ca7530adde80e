import type { DatabaseSync, StatementSync } from "node:sqlite";
import { USE_NOTED_EVERY_MS } from "./journal.ts";

const ROOMS_KEPT = 20_000;

interface Owned {
  epoch: number;
  usedAt: number;
}

/**
 * Checks the epoch of each room that writes, and notes its use. No other process writes to the file, and
 * triggers tell of every change in this one, so a room's row is read once for many moves.
 */
export class SqliteOwners {
  readonly #read: StatementSync;
  readonly #noteUse: StatementSync;
  readonly #known = new Map<string, Owned>();

  constructor(sqlite: DatabaseSync) {
    sqlite.function("forget_room", (code) => Number(this.#known.delete(String(code))));
    sqlite.exec(`
      create temp trigger room_claimed after update of epoch on rooms begin select forget_room(old.code); end;
      create temp trigger room_deleted after delete on rooms begin select forget_room(old.code); end;
    `);
    this.#read = sqlite.prepare("select epoch, coalesce(used_at, 0) as usedAt from rooms where code = ?");
    this.#noteUse = sqlite.prepare("update rooms set used_at = ? where code = ?");
  }

  /** Call it in a transaction, and `forget` when that is rolled back. */
  holds(code: string, epoch: number, now: number): boolean {
    const room = this.#known.get(code) ?? this.#lookUp(code);
    if (room?.epoch !== epoch) return false;
    if (now - room.usedAt > USE_NOTED_EVERY_MS) this.#noteUse.run((room.usedAt = now), code);
    return true;
  }

  forget(): void {
    this.#known.clear();
  }

  #lookUp(code: string): Owned | undefined {
    if (this.#known.size >= ROOMS_KEPT) this.forget();
    const room = this.#read.get(code) as Owned | undefined;
    if (room) this.#known.set(code, { epoch: room.epoch, usedAt: room.usedAt });
    return room && this.#known.get(code);
  }
}
