import { deflateRawSync } from "node:zlib";
import { type GameTime, SCREEN, SPECTATOR, type Viewer } from "../../shared/core/game.ts";
import type { Match, Step } from "../../shared/core/match.ts";
import type { Role } from "../../shared/core/protocol.ts";
import type { Refusal } from "../../shared/core/refusal.ts";
import type { MatchRecord } from "../store/store.ts";
import type { Connection, Outgoing } from "./connection.ts";
import type { Gate, Mail } from "./gate.ts";
import type { Visitor } from "./identity.ts";

const LARGE_VIEW_CHARACTERS = 8192;

interface Audience {
  /** Replaced, never changed: an output that waits at the gate keeps the members of its own moment. */
  members: Connection[];
  /** How many `events` messages it has been sent. */
  n: number;
}

/** What one audience may see at one moment. */
export interface Picture {
  audience: Viewer;
  seq: number;
  time: GameTime;
  view: Buffer;
}

/** The last large view of each match. Asking for it again and again must not cost the other rooms their time. */
const largeViews = new WeakMap<Match, { seq: number; audience: Viewer; view: Buffer }>();

function packedView(match: Match, audience: Viewer): Buffer {
  const known = largeViews.get(match);
  if (known?.seq === match.seq && known.audience === audience) return known.view;
  const json = JSON.stringify(match.view(audience));
  if (json.length <= LARGE_VIEW_CHARACTERS) return deflateRawSync(json);
  // The largest board takes 8 ms at the usual level, and half of one at the quickest.
  const view = deflateRawSync(json, { level: 1 });
  largeViews.set(match, { seq: match.seq, audience, view });
  return view;
}

export function pictureOf(match: Match, viewer: Viewer, time = match.time): Picture {
  const audience = match.audienceOf(viewer);
  return { audience, seq: match.seq, time, view: packedView(match, audience) };
}

/** Sends each connection one snapshot, and then the numbered events that its audience may see. */
export class Feed {
  /** Who opened each connection. */
  readonly visitors = new WeakMap<Connection, Visitor>();
  readonly roles = new WeakMap<Connection, Role | undefined>();
  readonly #gate: Gate;
  readonly #viewers = new Map<Connection, Viewer>();
  readonly #closeViewers = new Map<Connection, Viewer>();
  readonly #crowd = new WeakSet<Connection>();
  readonly #audiences = new Map<Viewer, Audience>();

  constructor(gate: Gate) {
    this.#gate = gate;
  }

  /** Each connection's seat. A screen has none, as a spectator has none. */
  get viewers(): ReadonlyMap<Connection, Viewer> {
    return this.#viewers;
  }

  /** All but the crowd: nameless spectators who came when there were many already. */
  get closeViewers(): ReadonlyMap<Connection, Viewer> {
    return this.#closeViewers;
  }

  get closeSpectators(): number {
    return this.#count(SPECTATOR);
  }

  get spectators(): number {
    return this.closeSpectators + this.#viewers.size - this.#closeViewers.size;
  }

  get screens(): number {
    return this.#count(SCREEN);
  }

  /** Whose picture it is sent. */
  eyesOf(connection: Connection): Viewer {
    return this.#viewers.get(connection) ?? (this.roles.get(connection) === "screen" ? SCREEN : SPECTATOR);
  }

  get audiences(): Viewer[] {
    return [...this.#audiences.keys()];
  }

  connectionOf(seat: Viewer): Connection | undefined {
    return [...this.#closeViewers].find(([, viewer]) => viewer === seat)?.[0];
  }

  connectionsWith(tokenHash: string): Connection[] {
    return [...this.#closeViewers.keys()].filter((each) => this.visitors.get(each)?.tokenHash === tokenHash);
  }

  /** Adds a connection, or starts one afresh. */
  snapshot(connection: Connection, seat: Viewer, match: MatchRecord, picture: Picture): void {
    this.remove(connection);
    const audience = this.#audiences.get(picture.audience);
    if (audience) audience.members = [...audience.members];
    this.#greet(connection, seat, match, picture);
  }

  /** Its audience's members must be a list that no waiting output has. */
  #greet(connection: Connection, seat: Viewer, { id, game }: MatchRecord, picture: Picture): void {
    const { audience: key, seq, time, view } = picture;
    const audience = this.#audiences.get(key) ?? { members: [], n: 0 };
    audience.members.push(connection);
    this.#audiences.set(key, audience);
    this.#viewers.set(connection, seat);
    if (!this.#crowd.has(connection)) this.#closeViewers.set(connection, seat);
    const role = this.roles.get(connection);
    const body = { game, match: id, seat, ...(role && { role }), n: audience.n, seq, time, view };
    this.send(connection, { type: "snapshot", body });
  }

  /** Starts everybody afresh, in a match whose audiences may be others. */
  restart(match: MatchRecord, pictures: Map<Viewer, Picture>, reseated: Map<Connection, Viewer>): void {
    for (const [connection, seat] of reseated) {
      this.#viewers.set(connection, seat);
      this.roles.set(connection, seat === null ? "waiting" : undefined);
    }
    this.#audiences.clear();
    for (const [connection, seat] of this.#viewers)
      this.#greet(connection, seat, match, pictures.get(this.eyesOf(connection)) as Picture);
  }

  addToCrowd(connection: Connection): void {
    this.#crowd.add(connection);
    this.#closeViewers.delete(connection);
    connection.joinCrowd?.();
  }

  remove(connection: Connection): void {
    this.#closeViewers.delete(connection);
    if (!this.#viewers.delete(connection)) return;
    for (const [key, audience] of this.#audiences) {
      audience.members = audience.members.filter((member) => member !== connection);
      if (audience.members.length === 0) this.#audiences.delete(key);
    }
  }

  /** Numbers what each audience may see of a step, whose `seen` follows `audiences`. */
  newsOf({ entry, seen }: Step, audiences: readonly Viewer[]): Mail[] {
    return audiences.flatMap((key, i): Mail[] => {
      const [audience, events] = [this.#audiences.get(key), seen[i]];
      if (!audience || !events?.length) return [];
      const message: Outgoing = { type: "events", body: [++audience.n, entry.seq, entry.time, events] };
      return [{ to: audience.members, message }];
    });
  }

  send(to: Connection, message: Outgoing): void {
    this.#gate.send({ to: [to], message });
  }

  dismiss(connection: Connection | undefined, why: Refusal): void {
    if (!connection) return;
    this.remove(connection);
    const close = (): void => connection.close(why);
    this.#gate.after(close, close);
  }

  #count(eyes: Viewer): number {
    return [...this.#closeViewers.keys()].filter((connection) => this.eyesOf(connection) === eyes).length;
  }
}
