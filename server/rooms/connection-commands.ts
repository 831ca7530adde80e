// What a connection does in a room: arrive, send messages, and go.
import { SCREEN, type Viewer } from "../../shared/core/game.ts";
import { parse } from "../../shared/core/parse.ts";
import type { Role } from "../../shared/core/protocol.ts";
import { type Refusal, refusal } from "../../shared/core/refusal.ts";
import { excerpt } from "../../shared/core/text.ts";
import { say, sendChat } from "./chat.ts";
import type { Connection, Outgoing } from "./connection.ts";
import type { Draft, Room } from "./draft.ts";
import { pictureOf } from "./feed.ts";
import type { Visitor } from "./identity.ts";
import { withMembers } from "./people.ts";
import { act, addNonce } from "./player-commands.ts";
import { requests } from "../../shared/core/requests.ts";
import { holderOf, identify, roleOf } from "./roster.ts";
import { actingSpectator, onlyWatching, requireSpaceToWatch } from "./spectator-commands.ts";

function replaced(): Refusal {
  return refusal("replaced", "This seat was opened in another tab or on another device.");
}

export function admit(room: Room, visitor: Visitor): Viewer {
  const viewer = identify(room.record, visitor);
  if (viewer === null && !roleOf(room.record, visitor)) requireSpaceToWatch(room);
  return viewer;
}

/** The newest reservation wins the seat. The same goes for a screen, and for a place in the line for seats. */
export function arrive(draft: Draft, connection: Connection, visitor: Visitor): void {
  const { feed, presence } = draft.room;
  const viewer = admit(draft.room, visitor);
  const role = roleOf(draft.record, visitor);
  const { ticket = 0, tokenHash } = visitor;
  const [older] = viewer !== null || role ? feed.connectionsWith(tokenHash as string) : [];
  if (older && (feed.visitors.get(older)?.ticket ?? 0) > ticket) throw replaced();
  sendSnapshot(draft, connection, viewer, role);
  const isOfCrowd = tokenHash === null && feed.closeSpectators >= draft.services.limits.closeSpectators;
  noteAttendance(draft, viewer, isOfCrowd);
  draft.afterwards(() => {
    if (isOfCrowd) feed.addToCrowd(connection);
    feed.visitors.set(connection, visitor);
    sendChat(draft.room, connection, viewer);
    feed.dismiss(older, replaced());
    if (viewer !== null) presence.connected(viewer);
  });
  learnWhoItIs(draft, visitor);
}

function noteAttendance(draft: Draft, viewer: Viewer, isOfCrowd: boolean): void {
  if (isOfCrowd) draft.hasCrowdNews = true;
  else draft.hasNews = viewer === null;
}

/** Whoever came with the room from another host, or was seated by the program, has no ban keys yet. A guest may have signed in. */
function learnWhoItIs(draft: Draft, { tokenHash, banKeys }: Visitor): void {
  const holder = holderOf(draft.record, tokenHash);
  if (!holder) return;
  const { address, person, user } = holder.marks;
  if (address !== null && (user !== undefined || banKeys.user === undefined)) return;
  const marks = user === undefined ? banKeys : { ...banKeys, person, user };
  draft.record = withMembers(draft.record, (known) =>
    Object.is(known, holder) ? { ...known, marks } : known,
  );
}

export function depart(draft: Draft, connection: Connection): void {
  const { feed, presence, line } = draft.room;
  const viewer = feed.viewers.get(connection);
  if (viewer === undefined) return;
  const { tokenHash = null } = feed.visitors.get(connection) ?? {};
  const isInLine = tokenHash !== null && roleOf(draft.record, { tokenHash }) === "waiting";
  noteAttendance(draft, viewer, !feed.closeViewers.has(connection));
  draft.afterwards(() => {
    feed.remove(connection);
    if (viewer !== null) presence.disconnected(viewer);
    if (isInLine) line.disconnected(tokenHash);
  });
}

/** Gives the answer, if the message has one. */
export function receive(draft: Draft, connection: Connection, type: unknown, body: unknown): Outgoing | void {
  const { feed } = draft.room;
  const viewer = feed.viewers.get(connection);
  if (viewer === undefined) return;
  if (type === "sync") return sendSnapshot(draft, connection, viewer, feed.roles.get(connection));
  // A signal comes this far only if it is malformed.
  if (type === "signal") return void parse(requests.signal, body, "signal");

  const visitor = feed.visitors.get(connection) as Visitor;
  switch (type) {
    case "act": {
      const actor = viewer ?? actingSpectator(draft, visitor);
      const wish = parse(requests.act, body, "");
      return { type: "ack", body: [wish.id, act(draft, actor, wish)] };
    }
    case "chat":
      return say(draft, visitor, parse(requests.chat, body, "").text);
    case "nonce":
      if (viewer === null) throw onlyWatching();
      return addNonce(draft, viewer, parse(requests.nonce, body, ""));
    default:
      throw refusal("bad-request", `There is no message of type "${excerpt(String(type))}".`);
  }
}

function sendSnapshot(draft: Draft, connection: Connection, viewer: Viewer, role: Role | undefined): void {
  const { feed, match } = draft.room;
  const picture = pictureOf(match.runner, role === "screen" ? SCREEN : viewer, match.now());
  draft.afterwards(() => {
    feed.roles.set(connection, role);
    feed.snapshot(connection, viewer, match.record, picture);
    draft.room.ticking?.greet(connection);
  });
}

/** Inputs, readings of the clock and signals wait for nothing. False for any other message. */
export function answerAtOnce(room: Room, connection: Connection, type: unknown, body: unknown): boolean {
  if (type === "input") {
    if (Array.isArray(body)) room.ticking?.receive(connection, body);
    return true;
  }
  if (type === "clock" && typeof body === "number") {
    connection.send({ type, body: [body, room.match.now()] });
    return true;
  }
  if (type !== "signal") return false;
  const { data: signal, error } = requests.signal.safeParse(body);
  if (!error) room.signals.relay(connection, signal);
  return !error;
}
