// Each person's progress in each game. A save is written only over the revision that it was made from.
import type { RoomWrite, SaveRecord } from "./store.ts";
import type { Db } from "./tables.ts";

export async function readSaves(db: Db, game: string, people: string[]): Promise<SaveRecord[]> {
  if (people.length === 0) return [];
  const rows = await db
    .selectFrom("saves")
    .selectAll()
    .where("game", "=", game)
    .where("person", "in", people)
    .execute();
  return people.map((person) => {
    const { revision = 0, data } = rows.find((row) => row.person === person) ?? {};
    return { person, game, revision, data: data ? JSON.parse(data) : undefined };
  });
}

const keyOf = ({ person, game }: SaveRecord): string => `${person} ${game}`;

/** Holds the rows of these writes' saves, and gives the writes that would undo another's change. */
export async function withStaleSaves(tx: Db, writes: RoomWrite[]): Promise<RoomWrite[]> {
  const revisions = new Map<string, number>();
  // In one order, so that two commits never wait for each other.
  const all = writes.flatMap(({ saves = [] }) => saves).sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
  for (const save of all) {
    const { revision } = await tx
      .insertInto("saves")
      .values({ person: save.person, game: save.game, revision: 0, data: null })
      .onConflict((conflict) => conflict.columns(["person", "game"]).doUpdateSet({ game: save.game }))
      .returning("revision")
      .executeTakeFirstOrThrow();
    revisions.set(keyOf(save), revision);
  }
  return writes.filter(({ saves = [] }) => {
    if (saves.some((save) => revisions.get(keyOf(save)) !== save.revision)) return true;
    for (const save of saves) revisions.set(keyOf(save), save.revision + 1);
    return false;
  });
}

export async function writeSave(tx: Db, { person, game, revision, data }: SaveRecord): Promise<void> {
  await tx
    .updateTable("saves")
    .set({ revision: revision + 1, data: JSON.stringify(data) })
    .where("person", "=", person)
    .where("game", "=", game)
    .execute();
}
