// What a client sends, as Colyseus's SDK frames it: a code, and for a message its type and body in MessagePack.
import { Protocol } from "@colyseus/core";
import { Unpackr } from "msgpackr";

/** With references, which are on by default, a few bytes can stand for a value that is vast or holds itself. */
const unpackr = new Unpackr({ useRecords: false, structuredClone: false });

export interface Incoming {
  type: string;
  body: unknown;
}

/** `null` for anything but a message. */
export function decodeMessage(frame: Buffer): Incoming | null {
  if (frame[0] !== Protocol.ROOM_DATA) return null;
  const values: unknown[] = [];
  try {
    unpackr.unpackMultiple(frame.subarray(1), (value) => values.push(value) <= 2);
  } catch {
    return null;
  }
  const [type, body] = values;
  return typeof type === "string" && values.length <= 2 ? { type, body } : null;
}

/** Confirming a join, a ping and leaving, which Colyseus handles itself. */
export function isForColyseus([code]: Buffer): boolean {
  return code === Protocol.JOIN_ROOM || code === Protocol.PING || code === Protocol.LEAVE_ROOM;
}

/** An input is its code, then a field's number and a byte for each field that has changed. Colyseus would log any other. */
export function isInputOfBytes(frame: Buffer, fields: number): boolean {
  if (frame[0] !== Protocol.ROOM_INPUT_RELIABLE || frame.length > 1 + 2 * fields) return false;
  return frame.length % 2 === 1 && frame.every((byte, i) => i % 2 === 0 || (byte & 0x7f) < fields);
}
