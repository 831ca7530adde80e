import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "../../index.ts";
import { type LanternsProps, useSeen } from "./room.ts";

/** A countdown is too short to read three lines in, so they stay for the first steps. */
const LINGERS_MS = 4000;

/** No dialog, since the match goes on and the controls must too. */
export function Help({ session }: LanternsProps): JSX.Element {
  const isBeginning = useSeen(session, () => session.seat !== null && session.now() < LINGERS_MS);
  const [isWanted, setWanted] = useState<boolean | null>(null);
  const isOpen = isWanted ?? isBeginning;
  return (
    <>
      <button
        type="button"
        class="square quiet night-help"
        aria-label="How to play"
        title="How to play"
        aria-expanded={isOpen}
        // With the focus it would take Space from the dash.
        onMouseDown={(event) => event.preventDefault()}
        onClick={() => setWanted(!isOpen)}
      >
        <Icon name="help" />
      </button>
      {isOpen && <Rules />}
    </>
  );
}

export function Rules(): JSX.Element {
  return (
    <ul class="night-rules" aria-label="The rules">
      <li>
        <b>Catch</b> fireflies, and carry them home.
      </li>
      <li>
        <b>Dash</b> into others, and they spill theirs.
      </li>
      <li>
        <b>Shutter</b> your lantern to hide in the dark.
      </li>
      <li class="keys soft">Walk with WASD or the arrow keys.</li>
    </ul>
  );
}
