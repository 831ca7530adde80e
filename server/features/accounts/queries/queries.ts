import type { Services } from "../../../rooms/services.ts";
import { hasBotMoves } from "../../../store/journal.ts";
import { type Bound, defineQueries } from "../../../store/queries.ts";
import * as accounts from "./accounts.ts";
import * as heldSeats from "./held-seats.ts";
import { leaderboardCosts, leaderboardNames } from "./leaderboards.ts";
import { changePassword } from "./password-change.ts";
import * as places from "./places.ts";
import { addTicket, dropLapsedTickets, dropTicket, seatTickets, showTicket } from "./queue.ts";
import { contestants, latestRating, ratingHistories } from "./ratings.ts";
import * as removals from "./removals.ts";
import * as results from "./results.ts";

const queue = { addTicket, showTicket, seatTickets, dropTicket, dropLapsedTickets };
const ranking = { ...results, hasBotMoves, leaderboardNames, leaderboardCosts, ...places };
const ratings = { contestants, latestRating, ratingHistories };
const queries = defineQueries(
  import.meta.url,
  {
    ...accounts,
    changePassword,
    ...heldSeats,
    ...removals,
    ...queue,
    ...ranking,
    ...ratings,
  },
  [
    "leaderboardNames",
    "leaderboardLines",
    "leaderboardCosts",
    "leaderboardPlaces",
    "linesAt",
    "ownEntrants",
    "ratingHistories",
    "pastResults",
    "countResults",
    "hasBotMoves",
  ],
);
export default queries;

export interface AccountServices extends Services {
  queries: Bound<typeof queries>;
}
