import { SchemaSerializer } from "@colyseus/core";
import type { Schema } from "@colyseus/schema";

/** Room for the most seats that a match can have, each with the longest name. */
const SHARED_BYTES = 256 * 1024;
const forPatches = new Uint8Array(SHARED_BYTES);
const forFullStates = new Uint8Array(SHARED_BYTES);

/**
 * Colyseus gives each room two 16 KB buffers, most of a small room's memory. Encoding is synchronous and
 * sockets copy what they send, so all rooms can share one pair. This sets protected members of Colyseus's
 * class, which is as far as Parea reaches into it; the type checker fails if one of them goes.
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
