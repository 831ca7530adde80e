import type { Game, Seat, Viewer } from "../game.ts";
import type { Input } from "../realtime/contract.ts";
import type { Realtime, Running } from "../realtime/realtime.ts";
import type { RealtimeGame } from "../realtime/define-realtime.ts";
import type { Entrant } from "../lineup.ts";
import { Table } from "./table.ts";

/** A started real-time match for a game's own tests. Its state may be changed by hand between ticks. */
export class TickTable<State extends object, In, View, Event> {
  /** All that the ticks have emitted. */
  readonly events: Event[] = [];
  readonly #table: Table<Running<State>>;
  readonly #realtime: Realtime<In>;

  constructor(
    game: RealtimeGame<unknown, State, In, View, Event>,
    config: unknown,
    players: number | Pick<Entrant, "choice" | "save">[] = 1,
    secret = 0,
  ) {
    this.#table = new Table(game as Game<unknown, Running<State>>, config, players, secret);
    this.#realtime = game.realtime;
  }

  get state(): State {
    return this.#table.state.game;
  }

  view(viewer: Viewer): View {
    return this.#table.match.view(viewer) as View;
  }

  /** Runs ticks with these inputs, by seat. The other seats' are all zeros. `lagMs` is how far back every screen is. */
  run(ticks: number, inputs: Record<Seat, Partial<In>> = {}, lagMs = 0): void {
    const { form } = this.#realtime;
    const running = this.#table.state;
    const seats = [...new Set([...Object.keys(running.inputs), ...Object.keys(inputs)].map(Number))];
    const packed = seats.map(
      (seat) => [seat, form.pack((inputs[seat] ?? {}) as Input, form.ticksIn(lagMs))] as const,
    );
    for (let i = 0; i < ticks; i++) this.events.push(...(this.#realtime.step(running, packed) as Event[]));
  }
}
