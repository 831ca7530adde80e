// What a player is told of an error.
import type { Logger } from "pino";
import { RulesFault } from "../../shared/core/rules-fault.ts";
import { Refusal, refusal } from "../../shared/core/refusal.ts";
import { messageOf } from "../base/failure.ts";
import { isDamage, StoreUnreachable } from "../store/store.ts";

export function storageRefusal(error: unknown): Refusal {
  if (isDamage(error))
    return refusal(
      "storage-failed",
      `The host's database file is damaged. "parea check" can save what is whole.`,
      10,
    );
  return refusal("storage-failed", `The host cannot save right now: ${messageOf(error)}.`, 2);
}

export function logStoreFailure(
  error: unknown,
  log: Logger,
  context: object = {},
  what = "the store failed",
): void {
  log.error(
    { err: error, ...context },
    isDamage(error) ? 'the database file is damaged; run "parea check"' : what,
  );
}

/** What to tell the person who met this error. Anything unforeseen goes to the log, and not to them. */
export function asRefusal(error: unknown, log: Logger, context: object = {}): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof StoreUnreachable) return storageRefusal(error);
  if (isDamage(error)) {
    logStoreFailure(error, log, context);
    return storageRefusal(error);
  }
  if (error instanceof RulesFault) {
    log.error({ err: error, ...context }, "rules failed");
    if (error.isOfLoading)
      return refusal(
        "rules-failed",
        `This match cannot be loaded: the game's rules fail on its entry ${error.attempt?.seq}.`,
      );
    return refusal("rules-failed", "The game's rules failed on that. The match is as it was before.");
  }
  log.error({ err: error, ...context }, "unexpected error");
  return refusal("internal", "Something went wrong on the server. Its log has the cause.");
}

/** The same, for an error that closes a room. The moves that it cuts off may be stored, so they must be sent again. */
export function asClosingRefusal(error: unknown, log: Logger): Refusal {
  const why = asRefusal(error, log);
  if (why.status !== 500) return why;
  return refusal(
    "unavailable",
    "The room met a fault, and is loaded again. The server's log has the cause.",
    1,
  );
}
