import type { Services } from "../../../rooms/services.ts";
import { defineQueries } from "../../../store/queries.ts";
import { type Accounts, sqlAccounts } from "./accounts.ts";
import { type HeldSeats, sqlHeldSeats } from "./held-seats.ts";
import { type Leaderboards, sqlLeaderboards } from "./leaderboards.ts";
import { type Queue, sqlQueue } from "./queue.ts";
import { type Removals, sqlRemovals } from "./removals.ts";
import { type Results, sqlResults } from "./results.ts";

type AccountQueries = Accounts & HeldSeats & Results & Leaderboards & Queue & Removals;

export interface AccountServices extends Services {
  queries: AccountQueries;
}

export default defineQueries(import.meta.url, (db): AccountQueries => ({
  ...sqlAccounts(db),
  ...sqlHeldSeats(db),
  ...sqlResults(db),
  ...sqlLeaderboards(db),
  ...sqlQueue(db),
  ...sqlRemovals(db),
}));
