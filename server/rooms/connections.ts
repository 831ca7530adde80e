// What a connection does in a room: arrive, send messages, and go.
import type { Seat, Viewer } from "../../shared/core/game.ts";
import { parse } from "../../shared/core/parse.ts";
import type { Signal } from "../../shared/core/protocol.ts";
import { type Refusal, refusal } from "../../shared/core/refusal.ts";
import { excerpt } from "../../shared/core/text.ts";
import type { Connection, Outgoing } from "./feed.ts";
import type { Visitor } from "./identity.ts";
import type { LiveRoom } from "./live-room.ts";
import { act, addNonce, say } from "./player-commands.ts";
import { requests } from "./requests.ts";
import { identify, seatRecord, withSeat } from "./roster.ts";

const tickets = new WeakMap<Connection, number>();

function replaced(): Refusal {
  return refusal("replaced", "This seat was opened in another tab or on another device.");
}

export function admit(room: LiveRoom, visitor: Visitor): Viewer {
  const viewer = identify(room.record, visitor);
  const { spectators } = room.services.limits;
  if (viewer === null && room.feed.spectators >= spectators) {
    throw refusal("full", `This room has ${spectators} spectators, which is the most.`);
  }
  return viewer;
}

/** The one way in, for a first visit, a reload, a lost network and a restart. The newest reservation wins the seat. */
export function arrive(room: LiveRoom, connection: Connection, visitor: Visitor): void {
  room
    .run(() => {
      const viewer = admit(room, visitor);
      const older = viewer === null ? undefined : room.feed.connectionOf(viewer);
      const { ticket = 0 } = visitor;
      if (older && (tickets.get(older) ?? 0) > ticket) throw replaced();
      tickets.set(connection, ticket);
      room.sendSnapshot(connection, viewer);
      if (room.chat.length > 0) room.feed.send([connection], { type: "chat", body: [...room.chat] });
      if (older) room.feed.dismiss(older, replaced());
      if (viewer === null) return room.factsChanged();
      room.presence.connected(viewer);
      // A seat that came from another host has no marks yet, and a ban needs them.
      const seat = seatRecord(room.record, viewer);
      if (seat.marks.address === null) room.update(withSeat(room.record, { ...seat, marks: visitor.marks }));
    })
    .catch((why: Refusal) => connection.close(why));
}

export function depart(room: LiveRoom, connection: Connection): void {
  room
    .run(() => {
      const viewer = room.feed.viewers.get(connection);
      room.feed.remove(connection);
      if (viewer === null) room.factsChanged();
      else if (viewer !== undefined) room.presence.disconnected(viewer);
    })
    // A room that has closed has sent everyone off already.
    .catch(() => {});
}

export function receive(room: LiveRoom, connection: Connection, type: unknown, body: unknown): void {
  // A reading of the clock is worth most when it waits for nothing.
  if (type === "clock" && typeof body === "number")
    return connection.send({ type, body: [body, room.match.now()] });
  if (type === "signal" && relay(room, connection, body)) return;
  room.runThen(
    () => handle(room, connection, type, body),
    (reply) => reply && connection.send(reply),
    (why: Refusal) => {
      const id = type === "act" ? (body as { id?: unknown } | null)?.id : undefined;
      connection.send({
        type: "refused",
        body: typeof id === "string" ? { ...why.toJSON(), id } : why.toJSON(),
      });
    },
  );
}

function handle(room: LiveRoom, connection: Connection, type: unknown, body: unknown): Outgoing | void {
  const viewer = room.feed.viewers.get(connection);
  if (viewer === undefined) return;
  const seat = (): Seat => {
    if (viewer === null) throw refusal("needs-seat", "Spectators can only watch. Take a seat first.");
    return viewer;
  };
  switch (type) {
    case "act": {
      const { id, action } = parse(requests.act, body, "");
      return { type: "ack", body: [id, act(room, seat(), id, action)] };
    }
    case "chat":
      return say(room, seat(), parse(requests.chat, body, "").text);
    case "nonce": {
      const { match, nonce } = parse(requests.nonce, body, "");
      room.rates.actions.take(seat(), room.services.clock.now());
      return addNonce(room, seat(), match, nonce);
    }
    case "sync":
      return room.sendSnapshot(connection, viewer);
    case "signal":
      return void parse(requests.signal, body, "signal");
    default:
      throw refusal("bad-request", `There is no message of type "${excerpt(String(type))}".`);
  }
}

/** The droppable lane: not journaled, so it does not wait for the gate. False when the signal is malformed. */
function relay(room: LiveRoom, from: Connection, body: unknown): boolean {
  const signal: Signal | undefined = requests.signal.safeParse(body).data;
  if (!signal) return false;
  const seat = room.feed.viewers.get(from) ?? null;
  if (seat === null || !room.rates.signals.tryTake(seat, room.services.clock.now())) return true;
  if ((signal.kind === "ping" || signal.kind === "typing") && seatRecord(room.record, seat).muted)
    return true;

  const { game, runner } = room.match;
  const message: Outgoing = { type: "signal", body: [seat, signal] };
  for (const [connection, viewer] of room.feed.viewers) {
    if (connection === from) continue;
    if (signal.kind === "typing" || game.seesCursor(runner.state, seat, viewer)) connection.send(message);
  }
  return true;
}
