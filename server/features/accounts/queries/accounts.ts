import type { Db } from "../../../store/tables.ts";
import { nameKey } from "../../../base/name-key.ts";

export interface Account {
  readonly id: string;
  readonly name: string;
  /** A salted hash. */
  readonly password: string;
}

export interface GuessRate {
  everyMs: number;
  burst: number;
}

const DAY_MS = 86_400_000;
const SESSION_LAPSES_MS = 90 * DAY_MS;
const RESET = "reset:";

/** False when the name is taken. */
export async function createAccount(db: Db, account: Account, at: number): Promise<boolean> {
  const made = await db
    .insertInto("accounts")
    .values({ ...account, name_key: nameKey(account.name), created_at: at })
    .onConflict((conflict) => conflict.column("name_key").doNothing())
    .returning("id")
    .executeTakeFirst();
  return made !== undefined;
}

/** In any letter case. */
export async function findAccount(db: Db, name: string): Promise<Account | null> {
  return (
    (await db
      .selectFrom("accounts")
      .select(["id", "name", "password"])
      .where("name_key", "=", nameKey(name))
      .executeTakeFirst()) ?? null
  );
}

/** False when the account is gone, or has had another password since it was read. */
export function openSession(
  db: Db,
  tokenHash: string,
  { id, password }: Account,
  at: number,
): Promise<boolean> {
  return db.transaction().execute(async (tx) => {
    // An update, for its lock: a change of password comes wholly before this or wholly after.
    const same = await tx
      .updateTable("accounts")
      .set({ password })
      .where("id", "=", id)
      .where("password", "=", password)
      .returning("id")
      .executeTakeFirst();
    if (!same) return false;
    await tx
      .deleteFrom("sessions")
      .where("account", "=", id)
      .where("used_at", "<=", at - SESSION_LAPSES_MS)
      .execute();
    await tx.insertInto("sessions").values({ token_hash: tokenHash, account: id, used_at: at }).execute();
    return true;
  });
}

/** The session's account, unless the session has ended or lapsed. Using one keeps it alive. */
export async function useSession(db: Db, tokenHash: string, at: number): Promise<Account | null> {
  const row = await db
    .selectFrom("sessions")
    .innerJoin("accounts", "accounts.id", "sessions.account")
    .select(["id", "name", "password", "used_at"])
    .where("token_hash", "=", tokenHash)
    .where("used_at", ">", at - SESSION_LAPSES_MS)
    .executeTakeFirst();
  if (!row) return null;
  const { used_at: usedAt, ...account } = row;
  if (usedAt < at - DAY_MS)
    await db.updateTable("sessions").set({ used_at: at }).where("token_hash", "=", tokenHash).execute();
  return account;
}

/**
 * A link that resets a password is kept as a session which is about to lapse, under a key that no token hashes to.
 * So it ends with a change of password, and with its account.
 */
export function addResetLink(db: Db, keyHash: string, account: Account, at: number): Promise<boolean> {
  return openSession(db, RESET + keyHash, account, at - SESSION_LAPSES_MS + DAY_MS);
}

/** Its account, for the first who shows it within a day. */
export async function useResetLink(db: Db, keyHash: string, at: number): Promise<Account | null> {
  const link = await db
    .deleteFrom("sessions")
    .where("token_hash", "=", RESET + keyHash)
    .where("used_at", ">", at - SESSION_LAPSES_MS)
    .returning("account")
    .executeTakeFirst();
  const accounts = db.selectFrom("accounts").select(["id", "name", "password"]);
  return (link && (await accounts.where("id", "=", link.account).executeTakeFirst())) ?? null;
}

export async function endSession(db: Db, tokenHash: string): Promise<void> {
  await db.deleteFrom("sessions").where("token_hash", "=", tokenHash).execute();
}

/** Counts a guess, for all processes. Returns 0, or the milliseconds until one may be made. */
export async function takeGuess(
  db: Db,
  key: string,
  { everyMs, burst }: GuessRate,
  at: number,
): Promise<number> {
  await db.deleteFrom("guesses").where("full_at", "<=", at).execute();
  // No count of guesses reaches so far ahead. The clock has been set back since.
  await db
    .deleteFrom("guesses")
    .where("key", "=", key)
    .where("full_at", ">", at + (burst + 1) * everyMs)
    .execute();
  const latest = at + (burst - 1) * everyMs;
  const taken = await db
    .insertInto("guesses")
    .values({ key, full_at: at + everyMs })
    .onConflict((conflict) =>
      conflict
        .column("key")
        .doUpdateSet((eb) => ({ full_at: eb("guesses.full_at", "+", everyMs) }))
        .where("guesses.full_at", "<=", latest),
    )
    .returning("key")
    .executeTakeFirst();
  if (taken) return 0;
  const row = await db.selectFrom("guesses").select("full_at").where("key", "=", key).executeTakeFirst();
  return Math.max(1, (row?.full_at ?? latest) - latest);
}

export async function forgetGuesses(db: Db, keys: string[]): Promise<void> {
  await db.deleteFrom("guesses").where("key", "in", keys).execute();
}
