import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Party } from "../../../shared/games/quest/party.ts";
import { Glyph } from "./parts.tsx";

/** The log. Folded, it shows when it is asked for, and a screen reader hears it all the same. */
export function Story({
  party: { log, logged },
  isFolded,
}: {
  party: Party;
  isFolded: boolean;
}): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const [isAskedFor, setIsAskedFor] = useState(false);
  const isShown = !isFolded || isAskedFor;
  useLayoutEffect(() => {
    element.current?.scrollTo({ top: element.current.scrollHeight });
  }, [logged, isShown]);
  return (
    <>
      {isFolded && (
        <button
          type="button"
          class="unfold"
          aria-expanded={isAskedFor}
          onClick={() => setIsAskedFor(!isAskedFor)}
        >
          <Glyph name="log" /> Log
        </button>
      )}
      <div
        ref={element}
        class={isShown ? (isFolded ? "story unfolded" : "story") : "unseen"}
        role="log"
        aria-label="The story so far"
        tabIndex={isShown ? 0 : undefined}
      >
        {log.map((line, i) => (
          <p key={logged - log.length + i}>{line}</p>
        ))}
      </div>
    </>
  );
}
