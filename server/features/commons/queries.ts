import { defineQueries } from "../../store/queries.ts";

/** Where somebody last stood in the Commons. */
export interface Place {
  /** A hash of the key that their browser keeps. */
  readonly walker: string;
  readonly scene: string;
  readonly x: number;
  readonly y: number;
  /** Wall-clock milliseconds. An older place never replaces a newer one. */
  readonly at: number;
}

export interface Places {
  read(walker: string): Promise<Place | null>;
  write(places: readonly Place[]): Promise<void>;
}

export default defineQueries(import.meta.url, (db): Places => {
  return {
    read: async (walker) =>
      (await db.selectFrom("places").selectAll().where("walker", "=", walker).executeTakeFirst()) ?? null,
    async write(places) {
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
    },
  };
});
