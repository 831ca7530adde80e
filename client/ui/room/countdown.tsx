import "./countdown.css";
import type { JSX } from "preact";
import type { Session } from "../../net/session.ts";

/** Over a real-time match that is about to begin or go on. */
export function Countdown({ session }: { session: Session }): JSX.Element | null {
  const seconds = session.countdown;
  if (seconds === 0) return null;
  return (
    <p class="go-in" role="timer" aria-live="assertive">
      {seconds === Infinity ? <small>Paused until a player is back.</small> : <b key={seconds}>{seconds}</b>}
    </p>
  );
}
