import { refusal } from "../../../shared/core/refusal.ts";
import { noSuchRoom } from "../../cluster/rooms.ts";
import type { FeatureContext } from "../feature.ts";
import queries from "./queries.ts";

export async function closeRoom({ services: { store }, rooms }: FeatureContext, code: string): Promise<void> {
  if (!(await store.queries(queries).deleteRoom(code))) {
    const move = (await store.readRoom(code))?.move;
    if (move?.stage !== "gone") throw noSuchRoom();
    throw refusal("wrong-phase", `That room has moved to ${move.to} and can only be closed there.`);
  }
  await rooms.unload([code], refusal("not-found", "The server's operator has closed this room."));
}
