import { getMessageBytes, Protocol } from "@colyseus/core";
import { expect, test } from "vitest";
import { Receiver } from "ws";
import { decodeMessage, encodeMessage, encodeUpToView } from "./messages.ts";

test("a message of any length is one frame that holds what Colyseus would have sent", () => {
  const payloads = [];
  const receiver = new Receiver().on("message", (payload) => payloads.push(payload));
  const lengths = [0, 126, 65_536].flatMap((edge) =>
    Array.from({ length: 40 }, (_, n) => Math.abs(edge - n)),
  );
  const bodies = [
    ...lengths.map((length) => "x".repeat(length)),
    null,
    [1, 3e9, -0.5, [{ type: "Ζωή", also: undefined, view: Buffer.of(1, 2) }]],
  ];
  for (const frame of bodies.map((body) => encodeMessage({ type: "events", body }))) receiver.write(frame);
  const hex = (bytes) => bytes.toString("hex");
  expect(payloads.map(hex)).toEqual(
    bodies.map((body) => hex(getMessageBytes.raw(Protocol.ROOM_DATA, "events", body))),
  );
});

test("a snapshot that is sent in two parts arrives as one message, whatever the length of its view", () => {
  const received = [];
  const receiver = new Receiver().on("message", (payload) => received.push(decodeMessage(payload)));
  const lengths = [4096, 200_000, ...Array.from({ length: 20 }, (_, n) => 65_536 - 5 * n)];
  const bodies = lengths.map((length, n) => ({ view: Buffer.alloc(length, n), match: "M", seat: null, n }));
  for (const body of bodies) for (const part of [encodeUpToView(body), body.view]) receiver.write(part);
  const plain = ({ view, ...rest }) => ({ ...rest, view: view.toString("latin1") });
  expect(received.map(({ type, body }) => [type, plain(body)])).toEqual(
    bodies.map((body) => ["snapshot", plain(body)]),
  );
});
