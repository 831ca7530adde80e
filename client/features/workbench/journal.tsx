import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Move } from "../../../shared/core/game.ts";
import type { Entry } from "../../../shared/core/match.ts";
import { isTicks } from "../../../shared/core/realtime/realtime.ts";
import { isSpectatorInput } from "../../../shared/core/spectator-input.ts";
import { counted } from "../../../shared/core/text.ts";
import type { Inspected } from "../../../shared/features/workbench/protocol.ts";
import { useTask } from "../../ui/hooks.ts";
import { ErrorText } from "../../ui/notice.tsx";
import { devApi } from "./table.ts";

interface JournalProps {
  match: Inspected;
  /** `null` follows the live match. */
  at: number | null;
  setAt: (at: number | null) => void;
  playOn: (upTo: number) => void;
}

function inWords({ input, seat, events }: Entry): string {
  if (isTicks(input))
    return `to tick ${input.to}, ${counted(input.changes.length, "new input")}${events.length > 0 ? ", checkpoint" : ""}`;
  if (isSpectatorInput(input))
    return `spectator ${input.spectator.slice(0, 4)}: ${moveInWords(input.action)}`;
  return `${seat === null ? "" : `seat ${seat}: `}${moveInWords(input)}`;
}

function moveInWords({ type, ...fields }: Move): string {
  return `${type} ${Object.keys(fields).length > 0 ? JSON.stringify(fields) : ""}`;
}

function detailsOf({ input, events }: Entry): string {
  if (!isTicks(input)) return events.map((event) => JSON.stringify(event)).join("\n") || "No events.";
  return (
    input.changes.map(([, seat, , ...values]) => `seat ${seat}: ${values.join(", ")}`).join("\n") ||
    "No new input."
  );
}

export function Journal({ match, at, setAt, playOn }: JournalProps): JSX.Element {
  const { entries } = match.replay;
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    if (at === null) list.current?.scrollTo({ top: list.current.scrollHeight });
  }, [entries.length, at]);

  return (
    <section class="journal stack tight" aria-label="Journal">
      <ol ref={list} class="pane">
        {entries.length === 0 && <li class="soft">The journal begins when the match starts.</li>}
        {entries.map((entry) => (
          <li key={entry.seq} class={at !== null && entry.seq > at ? "later" : undefined}>
            <button type="button" aria-pressed={entry.seq === at} onClick={() => setAt(entry.seq)}>
              {entry.seq}. {inWords(entry)}
            </button>
            {entry.seq === (at ?? entries.length) && <pre>{detailsOf(entry)}</pre>}
          </li>
        ))}
      </ol>
      <div class="row">
        <button type="button" class="grow" disabled={at === null} onClick={() => setAt(null)}>
          Back to live
        </button>
        <button type="button" class="grow" disabled={at === null} onClick={() => playOn(at ?? 0)}>
          Play on from here
        </button>
      </div>
    </section>
  );
}

/** The match so far, as a test. */
export function TestTab({ text }: { text: string }): JSX.Element {
  const task = useTask();
  const [done, setDone] = useState({ text: "", words: "" });
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(text).then(() => setDone({ text, words: "Copied." }));
  async function save(): Promise<void> {
    const { name } = await devApi.post<{ name: string }>("tests", { text });
    setDone({ text, words: `Saved as src/${name}.` });
  }
  return (
    <>
      <pre class="pane" tabIndex={0} aria-label="The match as a test">
        {text}
      </pre>
      <div class="row">
        <button type="button" onClick={() => task.run(copy)}>
          Copy
        </button>
        <button type="button" class="primary" onClick={() => task.run(save)}>
          Save as a test
        </button>
        <small role="status">{done.text === text && done.words}</small>
      </div>
      <ErrorText text={task.error} />
    </>
  );
}
