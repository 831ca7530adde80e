import type { Game, TypesOf } from "../../../shared/core/game.ts";
import type { RoomFacts } from "../../../shared/core/protocol.ts";
import type { Session } from "../../net/session.ts";

export interface ViewProps<View = unknown, ViewEvent = unknown, Action = unknown, Input = unknown> {
  session: Session<View, ViewEvent, Action, Input>;
  facts: RoomFacts;
}

/** What every part of a room's page is given. Type it as `RoomProps<typeof game>`, or by its view and events. */
export type RoomProps<GameOrView = unknown, ViewEvent = unknown> = [GameOrView] extends [
  Pick<Game, "id" | "evolveView">,
]
  ? ViewProps<
      TypesOf<GameOrView>["view"],
      TypesOf<GameOrView>["event"],
      TypesOf<GameOrView>["action"],
      TypesOf<GameOrView>["input"]
    >
  : ViewProps<GameOrView, ViewEvent>;

/** The leader and a shared screen can start a match, and choose the next. */
export function runsRoom(room: RoomProps): boolean {
  return isLeader(room) || room.session.role === "screen";
}

/** Whether the viewer leads the room. */
export function isLeader({
  session,
  facts,
}: Pick<RoomProps, "facts"> & { session: Pick<Session, "seat"> }): boolean {
  return session.seat !== null && facts.leader === session.seat;
}
