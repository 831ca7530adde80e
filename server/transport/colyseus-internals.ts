// All that Parea uses of Colyseus beyond its public interface. The type checker fails if a member goes.
import { type Room, SchemaSerializer } from "@colyseus/core";
import type { Schema } from "@colyseus/schema";

/** Room for the most seats that a match can have, each with the longest name. */
const SHARED_BYTES = 256 * 1024;
const forPatches = new Uint8Array(SHARED_BYTES);
const forFullStates = new Uint8Array(SHARED_BYTES);

/**
 * Colyseus gives each room two 16 KB buffers, most of a small room's memory. Encoding is synchronous and
 * sockets copy what they send, so all rooms can share one pair.
 */
export class LeanSerializer<State extends Schema> extends SchemaSerializer<State> {
  override reset(state: State): void {
    this.fullEncodeBuffer = forFullStates;
    super.reset(state);
    this.encoder.sharedBuffer = forPatches;
  }

  override getFullState(...args: Parameters<SchemaSerializer<State>["getFullState"]>): Uint8Array {
    // Another room may have used the buffer since.
    this.needFullEncode = true;
    return super.getFullState(...args);
  }
}

/** Colyseus sets timers for a reservation to lapse. Left as they are, they keep a process alive after its server has closed. */
export function unrefReservation(room: Room, sessionId: string): void {
  for (const timer of [room["_reservedSeatTimeouts"][sessionId], room["_autoDisposeTimeout"]])
    (timer as NodeJS.Timeout | undefined)?.unref();
}
