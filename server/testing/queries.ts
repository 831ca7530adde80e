import accounts from "../features/accounts/queries/queries.ts";
import upkeep from "../features/admin/queries.ts";
import places from "../features/commons/queries.ts";
import transfers from "../features/transfer/queries.ts";

/** Puts each feature's queries on the store, for tests that look behind a server or across features. */
export function withQueries(store) {
  for (const [name, set] of Object.entries({ accounts, upkeep, places, transfers }))
    store[name] = store.queries(set);
  return store;
}
