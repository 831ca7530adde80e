import type { JSX } from "preact";
import type { Seat } from "../../../shared/core/game.ts";
import type { RoomFacts } from "../../../shared/core/protocol.ts";
import { seatColour } from "../../../shared/scenes/palette.ts";

/** The name of whoever has that seat. */
export function nameOf(facts: RoomFacts | null, seat: Seat): string {
  return facts?.seats.find((other) => other.seat === seat)?.name ?? `Player ${seat + 1}`;
}

/** Sets `--seat` to a seat's colour. */
export function seatStyle(seat: Seat): Record<string, string> {
  return { "--seat": `var(--${seatColour(seat)})` };
}

/** A player's name in their seat's colour. */
export function SeatName({ seat, name }: { seat: Seat; name: string }): JSX.Element {
  return (
    <bdi class="seat-name" style={seatStyle(seat)}>
      {name}
    </bdi>
  );
}
