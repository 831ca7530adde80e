import type { RoomFacts } from "../../../shared/core/protocol.ts";
import type { Session } from "../../net/session.ts";

/** What every part of a room's page is given. */
export interface RoomProps<View = unknown, ViewEvent = unknown> {
  session: Session<View, ViewEvent>;
  facts: RoomFacts;
}

export function isLeader({
  session,
  facts,
}: Pick<RoomProps, "facts"> & { session: Pick<Session, "seat"> }): boolean {
  return session.seat !== null && facts.leader === session.seat;
}
