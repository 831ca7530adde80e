import { getMessageBytes, Protocol } from "@colyseus/core";
import { expect, test } from "vitest";
import { decodeMessage, isInputOfBytes } from "./messages.ts";

const frameOf = (type, body) => getMessageBytes.raw(Protocol.ROOM_DATA, type, body);

test.for([undefined, null, 0, "x".repeat(70_000), [1, 3e9, -0.5, { type: "Ζωή" }]])(
  "a message as Colyseus frames it is read: %#",
  (body) => expect(decodeMessage(frameOf("act", body))).toEqual({ type: "act", body }),
);

test.for([
  ["nothing", Buffer.alloc(0)],
  ["no type", Buffer.of(Protocol.ROOM_DATA)],
  ["a number for a type", frameOf(7, {})],
  ["a body that stops short", frameOf("act", "some text").subarray(0, -1)],
  ["more after the body", Buffer.concat([frameOf("act", 1), Buffer.alloc(9000)])],
  ["another code", getMessageBytes.raw(Protocol.ROOM_DATA_BYTES, "act", 1)],
])("a frame with %s is no message", ([, frame]) => expect(decodeMessage(frame)).toBeNull());

test("an input names only fields that there are, each with its byte", () => {
  const isInput = (...bytes) => isInputOfBytes(Buffer.of(Protocol.ROOM_INPUT_RELIABLE, ...bytes), 2);
  expect([isInput(), isInput(0x80, 9), isInput(0x80, 9, 0x81, 200)]).toEqual([true, true, true]);
  expect([isInput(0x80), isInput(0x82, 9), isInput(0x80, 1, 0x81, 1, 0x80, 1)]).toEqual([
    false,
    false,
    false,
  ]);
});
