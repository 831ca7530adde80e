import { addRooms } from "./01-rooms.ts";
import { addPlaces } from "./02-places.ts";
import { addTransfers } from "./03-transfers.ts";
import { addAccounts } from "./04-accounts.ts";
import { addRoomUse } from "./05-room-use.ts";
import { addJournalTail } from "./06-journal-tail.ts";
import { fileJournalTail } from "./07-no-tail.ts";
import { addPeopleAndClocks } from "./08-people.ts";
import { addSavesAndEndings } from "./09-saves.ts";
import { addJournalPages } from "./10-journal-pages.ts";
import { addRatings } from "./11-ratings.ts";
import { addOrigins } from "./12-origins.ts";
import { addCheckpoints } from "./13-checkpoints.ts";

/**
 * Format n is what the first n of these make. Add to the end, never edit, and keep a fixture of each.
 * Columns are `text`, `integer` (32 bits), `double precision` or `bytea`, which every back end reads alike.
 */
export const MIGRATIONS = [
  addRooms,
  addPlaces,
  addTransfers,
  addAccounts,
  addRoomUse,
  addJournalTail,
  fileJournalTail,
  addPeopleAndClocks,
  addSavesAndEndings,
  addJournalPages,
  addRatings,
  addOrigins,
  addCheckpoints,
];
