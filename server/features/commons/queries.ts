import { type Bound, defineQueries } from "../../store/queries.ts";
import type { Db, Tables } from "../../store/tables.ts";

export type Place = Tables["places"];

async function read(db: Db, walker: string): Promise<Place | null> {
  return (await db.selectFrom("places").selectAll().where("walker", "=", walker).executeTakeFirst()) ?? null;
}

/** An older place never replaces a newer one. */
async function write(db: Db, places: readonly Place[]): Promise<void> {
  if (places.length === 0) return;
  await db
    .insertInto("places")
    .values(places)
    .onConflict((conflict) =>
      conflict
        .column("walker")
        .doUpdateSet((eb) => ({
          scene: eb.ref("excluded.scene"),
          x: eb.ref("excluded.x"),
          y: eb.ref("excluded.y"),
          at: eb.ref("excluded.at"),
        }))
        .whereRef("excluded.at", ">=", "places.at"),
    )
    .execute();
}

const queries = defineQueries(import.meta.url, { read, write });
export default queries;
export type Places = Bound<typeof queries>;
