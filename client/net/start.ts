import type { Session } from "./session.ts";

const NONCE_WAIT_MS = 800;

/** Gives everyone who is here a moment to add their nonce to the seed, then starts. */
export async function startWhenReady(session: Pick<Session, "facts" | "command">): Promise<void> {
  await new Promise<void>((resolve) => {
    const timer = setTimeout(finish, NONCE_WAIT_MS);
    const stop = session.facts.subscribe((facts) => {
      if (facts?.phase === "lobby" && facts.seats.every((seat) => seat.ready || !seat.present))
        queueMicrotask(finish);
    });
    function finish(): void {
      clearTimeout(timer);
      stop();
      resolve();
    }
  });
  await session.command("start");
}
