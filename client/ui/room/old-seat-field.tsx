import type { JSX } from "preact";
import type { Seat } from "../../../shared/core/game.ts";
import { SeatName } from "./seat-name.tsx";

interface OldSeatFieldProps {
  seats: readonly { seat: Seat; name: string }[];
  value: Seat | undefined;
  onChange: (seat: Seat) => void;
}

/** Whose part to take, in a match from a replay. */
export function OldSeatField({ seats, value, onChange }: OldSeatFieldProps): JSX.Element | null {
  if (seats.length < 2) return null;
  return (
    <fieldset>
      <legend>Play in the place of</legend>
      <div class="choices">
        {seats.map(({ seat, name }) => (
          <label key={seat} class="choice">
            <input type="radio" name="old-seat" checked={seat === value} onChange={() => onChange(seat)} />
            <strong class="old-name">
              <SeatName seat={seat} name={name} />
            </strong>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
