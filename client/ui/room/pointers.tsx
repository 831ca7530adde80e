// Friends' cursors and pings, over any game's scene.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Seat } from "../../../shared/core/game.ts";
import type { RoomFacts, Signal } from "../../../shared/core/protocol.ts";
import type { Point } from "../../../shared/scenes/shapes.ts";
import type { Session } from "../../net/session.ts";
import type { Framing } from "../framing.ts";
import { nameOf, seatStyle } from "./seat-name.tsx";

const SEND_EVERY_MS = 70;
const PING_MS = 1600;
const PINGS_SHOWN = 8;

interface Ping extends Point {
  seat: Seat;
  key: number;
}

/** Where friends' cursors and pings are. */
export class Pointers {
  readonly cursors = signal<ReadonlyMap<Seat, Point>>(new Map());
  readonly pings = signal<readonly Ping[]>([]);
  readonly #session: Pick<Session, "seat" | "signal">;
  readonly #onPing: () => void;
  #pings = 0;
  /** The newest place that has not been sent, while the throttle is closed. */
  #unsent: Signal | null = null;
  #throttle: ReturnType<typeof setTimeout> | undefined;
  #isShown = false;

  constructor(session: Pick<Session, "seat" | "signal">, onPing: () => void) {
    this.#session = session;
    this.#onPing = onPing;
  }

  move(at: Point | null): void {
    if (!at && !this.#isShown) return;
    this.#isShown = at !== null;
    const round = (value: number): number => Math.round(value * 16) / 16;
    this.#unsent = at ? { kind: "cursor", x: round(at.x), y: round(at.y) } : { kind: "no-cursor" };
    if (this.#throttle === undefined) this.#flush();
  }

  ping(at: Point): void {
    const { seat } = this.#session;
    if (seat === null) return;
    this.#session.signal({ kind: "ping", ...at });
    this.receive(seat, { kind: "ping", ...at });
  }

  receive(seat: Seat, received: Signal): void {
    if (received.kind === "ping") {
      const ping = { seat, x: received.x, y: received.y, key: this.#pings++ };
      this.pings.value = [...this.pings.peek(), ping].slice(-PINGS_SHOWN);
      setTimeout(() => (this.pings.value = this.pings.peek().filter((other) => other !== ping)), PING_MS);
      this.#onPing();
    } else if (received.kind !== "typing") {
      const cursors = new Map(this.cursors.peek());
      if (received.kind === "cursor") cursors.set(seat, received);
      else cursors.delete(seat);
      this.cursors.value = cursors;
    }
  }

  #flush(): void {
    this.#throttle = undefined;
    if (!this.#unsent) return;
    this.#session.signal(this.#unsent);
    this.#unsent = null;
    this.#throttle = setTimeout(() => this.#flush(), SEND_EVERY_MS);
  }
}

/** Tells the DOM over a scene where the picture is. `unit` is how many art pixels one step of `--x` stands for. */
export function showOrigin(element: HTMLElement | null, { x, y, zoom, stage }: Framing, unit: number): void {
  const lengths = { "--origin-x": x, "--origin-y": y, "--unit": zoom * unit };
  for (const [name, pixels] of Object.entries(lengths))
    element?.style.setProperty(name, `${pixels / stage.ratio}px`);
}

/** The style that stands an element on a point of a scene. */
export function placeStyle({ x, y }: Point): Record<string, number> {
  return { "--x": x, "--y": y };
}

/** Draws friends' cursors and pings over a scene. */
export function PointerLayer({ pointers, facts }: { pointers: Pointers; facts: RoomFacts }): JSX.Element {
  const isHere = (seat: Seat): boolean => facts.seats.some((other) => other.seat === seat && other.present);
  return (
    <div class="pointers" aria-hidden="true">
      {pointers.pings.value.map((ping) => (
        <div key={`ping ${ping.key}`} class="ping" style={{ ...seatStyle(ping.seat), ...placeStyle(ping) }} />
      ))}
      {[...pointers.cursors.value]
        .filter(([seat]) => isHere(seat))
        .map(([seat, at]) => (
          <div key={seat} class="cursor" style={{ ...seatStyle(seat), ...placeStyle(at) }}>
            <svg viewBox="-1 -1 9 12" shape-rendering="crispEdges">
              <path d="M0 0h1v1h1v1h1v1h1v1h1v1h1v1h1v1H4v1h1v2H3V8H2v1H0z" />
            </svg>
            <bdi>{nameOf(facts, seat)}</bdi>
          </div>
        ))}
    </div>
  );
}
