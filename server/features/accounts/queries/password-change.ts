// A new password shuts the account's other devices out: of the account, and of its seats.
import { withSeat, withTokenRevoked } from "../../../rooms/roster.ts";
import { rewriteRoom } from "../../../store/rows.ts";
import { isVacated, type RoomRecord } from "../../../store/store.ts";
import type { Db } from "../../../store/tables.ts";

/** No token's hash starts with this, as it would be too long. The account holds it, and so can get a new token. */
const WITHHELD = "withheld-";

/** Ends every session but one. Gives the rooms that it has changed, which the caller should unload. */
export function changePassword(db: Db, id: string, password: string, keptSession: string): Promise<string[]> {
  return db.transaction().execute(async (tx) => {
    await tx.updateTable("accounts").set({ password }).where("id", "=", id).execute();
    await tx
      .deleteFrom("sessions")
      .where("account", "=", id)
      .where("token_hash", "!=", keptSession)
      .execute();
    return withholdSeats(tx, id, keptSession);
  });
}

async function withholdSeats(tx: Db, account: string, keptSession: string): Promise<string[]> {
  const elsewhere = await tx
    .selectFrom("held_seats")
    .innerJoin("rooms", "rooms.code", "held_seats.code")
    .selectAll("held_seats")
    .select("record")
    .where("account", "=", account)
    .where((eb) => eb.or([eb("session", "is", null), eb("session", "!=", keptSession)]))
    .orderBy("rooms.code")
    .execute();
  const codes: string[] = [];
  for (const { record, ...held } of elsewhere) {
    const isHeld = ({ tokenHash }: { tokenHash: string }): boolean => tokenHash === held.token_hash;
    const stored = JSON.parse(record) as RoomRecord;
    if (held.token_hash.startsWith(WITHHELD) || isVacated(stored) || !stored.seats.some(isHeld)) continue;
    const tokenHash = WITHHELD + held.token_hash;
    await tx
      .insertInto("held_seats")
      .values({ ...held, token_hash: tokenHash })
      .execute();
    await rewriteRoom(tx, held.code, (room) => {
      const seat = room.seats.find(isHeld);
      return seat ? withSeat(withTokenRevoked(room, seat, "signed-out"), { ...seat, tokenHash }) : room;
    });
    codes.push(held.code);
  }
  return codes;
}
