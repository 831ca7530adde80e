// The store's sections for people: accounts, their seats, results, leaderboards and quick match.
import type { Kysely } from "kysely";
import type { Tables } from "../../../store/tables.ts";
import { type Accounts, sqlAccounts } from "./accounts.ts";
import { type Boards, sqlBoards } from "./leaderboards.ts";
import { type HeldSeats, sqlHeldSeats } from "./held-seats.ts";
import { type Queue, sqlQueue } from "./queue.ts";
import { type Removals, sqlRemovals } from "./removals.ts";
import { type Results, sqlResults } from "./results.ts";

export type People = Accounts & HeldSeats & Results & Boards & Queue & Removals;

export function sqlPeople(db: Kysely<Tables>): People {
  return {
    ...sqlAccounts(db),
    ...sqlHeldSeats(db),
    ...sqlResults(db),
    ...sqlBoards(db),
    ...sqlQueue(db),
    ...sqlRemovals(db),
  };
}
