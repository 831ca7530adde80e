import type { JSX } from "preact";
import type { Verdict, Witness } from "../../../shared/core/verify.ts";
import { useLoaded } from "../hooks.ts";
import { wiring } from "../wiring.ts";
import type { RoomProps } from "./room-props.ts";
import { fetchReplay } from "./fetch-replay.ts";

async function verify(match: string, witness: Witness | null): Promise<Verdict> {
  const replay = await fetchReplay(match);
  const worker = wiring.startVerifier();
  return new Promise<Verdict>((resolve, reject) => {
    worker.addEventListener("message", ({ data }: MessageEvent<Verdict>) => resolve(data));
    worker.addEventListener("error", reject);
    worker.postMessage([replay, witness]);
  }).finally(() => worker.terminate());
}

function textOf(verdict: Verdict): string {
  switch (verdict.status) {
    case "verified":
      return "✓ Verified replay: this browser ran the match again from its seed.";
    case "other-rules":
      return "This match plays back, but cannot be verified: it was played under other rules.";
    case "mismatch":
      return `✗ The replay does not verify, at ${verdict.place}. ${verdict.reason}`;
  }
}

/** Each browser runs the finished match's rules again for itself, and holds them against what it was shown. */
export function Verification(room: RoomProps): JSX.Element | null {
  // On resuming, word of the end comes a moment before the view of it.
  return room.session.status.value.is === "online" ? <Verdicts {...room} /> : null;
}

function Verdicts({ session, facts }: RoomProps): JSX.Element {
  const { value, problem, reload } = useLoaded(() => verify(facts.match, session.witness()), facts.match);
  if (!value && problem) {
    return (
      <button type="button" class="quiet" onClick={reload}>
        Not verified: {problem.message} Try again
      </button>
    );
  }
  return (
    <p
      class={value?.status === "mismatch" ? "verdict error" : "verdict"}
      data-status={value?.status}
      role="status"
    >
      {value ? textOf(value) : "Verifying the replay…"}
    </p>
  );
}
