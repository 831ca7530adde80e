import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Fault } from "../../../shared/features/workbench/protocol.ts";
import type { Place } from "./source.tsx";

const PLACE = /src\/([^\s:?()]+):(\d+)/;

export function FaultNote({
  title,
  fault,
  open,
}: {
  title: string;
  fault: Fault;
  open: (place: Place) => void;
}): JSX.Element {
  const { message, stack, attempt } = fault;
  return (
    <div class="error fault" role="alert">
      <b>{title}</b>
      <pre>{message}</pre>
      {attempt && (
        <pre>
          Entry {attempt.seq}, from {attempt.seat === null ? "the room" : `seat ${attempt.seat}`}:{" "}
          {JSON.stringify(attempt.input)}
        </pre>
      )}
      <div class="row wrap">
        {stack.map((text, i) => {
          const [, name, line] = PLACE.exec(text) ?? [];
          return (
            <button
              key={i}
              type="button"
              disabled={!name}
              onClick={() => open({ name: name ?? "", line: Number(line) })}
            >
              {text}
            </button>
          );
        })}
      </div>
    </div>
  );
}

/** The last error that a seat's page has not caught, until the next edit. The browser's console has its true lines. */
export function usePageFault(edition: number | undefined): Fault | undefined {
  const [fault, setFault] = useState<Fault>();
  useEffect(() => setFault(undefined), [edition]);
  useEffect(() => {
    const hear = ({ data, origin }: MessageEvent<{ thrown?: string } | null>): void => {
      if (origin !== location.origin || !data?.thrown) return;
      const lines = data.thrown.split("\n").filter((line, i) => i === 0 || line.includes("/src/"));
      setFault({
        message: lines.map((line) => line.replace(/https?:\S*?\/(src\/[^?:]+)[^)]*/, "$1")).join("\n"),
        stack: [],
      });
    };
    addEventListener("message", hear);
    return () => removeEventListener("message", hear);
  }, []);
  return fault;
}
