// A room's messages as Colyseus's SDK has them: a code, a short type, and a body in MessagePack.
import { Protocol } from "@colyseus/core";
import { Packr, Unpackr } from "msgpackr";
import type { Snapshot } from "../../shared/core/protocol.ts";
import type { Outgoing } from "../rooms/feed.ts";
import { emptyFrame } from "./frame-writer.ts";

/** MessagePack's mark for a string of under 32 bytes. The length is in the other bits. */
const SHORT_STRING = 0xa0;
/** Its mark for bytes, which is followed by their count in four. */
const LONG_BYTES = 0xc6;

const packr = new Packr({ useRecords: false });
/** With references, which are on by default, a few bytes can stand for a value that is vast or holds itself. */
const unpackr = new Unpackr({ useRecords: false, structuredClone: false });

export interface Incoming {
  type: unknown;
  body: unknown;
}

/** The whole WebSocket frame. Colyseus's own encoder makes four buffers on the way, for each of a move's messages. */
export function encodeMessage({ type, body }: Outgoing): Buffer {
  return frameFor(type, packr.pack(body), 0);
}

/** All of a snapshot's frame but the bytes of its view, which must be sent next. */
export function encodeUpToView({ view, ...rest }: Snapshot): Buffer {
  // The view comes last, and the one byte of this `null` makes way for it.
  const before = packr.pack({ ...rest, view: null }).subarray(0, -1);
  const packed = Buffer.concat([before, Buffer.of(LONG_BYTES, 0, 0, 0, 0)]);
  packed.writeUInt32BE(view.length, before.length + 1);
  return frameFor("snapshot", packed, view.length);
}

function frameFor(type: string, packed: Buffer, following: number): Buffer {
  const length = 2 + type.length + packed.length;
  const frame = emptyFrame(length + following, following);
  let at = frame.length - length;
  frame[at++] = Protocol.ROOM_DATA;
  frame[at++] = SHORT_STRING | type.length;
  for (let i = 0; i < type.length; i++) frame[at++] = type.charCodeAt(i);
  frame.set(packed, at);
  return frame;
}

export function decodeMessage(frame: Buffer): Incoming | null {
  try {
    // Only short types exist. The schema library would print to stderr for bytes that are no UTF-8.
    const head = frame[1] ?? 0;
    if ((head & 0xe0) !== SHORT_STRING) return null;
    const end = 2 + (head & 0x1f);
    return {
      type: frame.toString("utf8", 2, end),
      body: end < frame.length ? (unpackr.unpack(frame.subarray(end)) as unknown) : undefined,
    };
  } catch {
    return null;
  }
}
