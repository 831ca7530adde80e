import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Grammar, type LineFile, linesOf } from "../../../../shared/features/studio/line-file.ts";
import type { Session } from "../session.ts";

const MOST_REMARKS = 20;

/** Draws the component again whenever a line changes. */
export function useLines<Declaration extends object>(
  { doc }: Session,
  grammar: Grammar<Declaration>,
): { lines: LineFile<Declaration>; version: number } {
  const lines = linesOf(doc, grammar);
  const [version, setVersion] = useState(0);
  useLayoutEffect(() => lines.observe(() => setVersion((old) => old + 1)), [lines]);
  return { lines, version };
}

/** The file itself, to type in, and what is wrong with it. */
export function LinesText<Declaration extends object>({
  lines,
}: {
  lines: LineFile<Declaration>;
}): JSX.Element {
  const field = useRef<HTMLTextAreaElement>(null);
  const [, setVersion] = useState(0);
  useLayoutEffect(() => {
    const show = (): void => {
      const area = field.current as HTMLTextAreaElement;
      const [old, text] = [area.value, lines.text.replace(/\r\n?/g, "\n")];
      setVersion((version) => version + 1);
      if (text === old) return;
      // The caret stays with its text when a friend's edit lands above it.
      let same = 0;
      while (same < old.length && old[same] === text[same]) same++;
      const moved = (at: number): number => (at <= same ? at : Math.max(same, at + text.length - old.length));
      const [start, end] = [moved(area.selectionStart), moved(area.selectionEnd)];
      area.value = text;
      if (area === document.activeElement) area.setSelectionRange(start, end);
    };
    show();
    return lines.observe(show);
  }, [lines]);
  const remarks = lines.entries.flatMap(({ error, warning }, i) =>
    (error ?? warning) ? `Line ${i + 1}: ${error ?? warning}` : [],
  );
  return (
    <>
      <textarea
        ref={field}
        class="lines-text"
        aria-label="The file's text"
        rows={12}
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        onInput={({ currentTarget }) => lines.setText(currentTarget.value)}
      />
      {remarks.slice(0, MOST_REMARKS).map((remark) => (
        <p key={remark} class="error">
          {remark}
        </p>
      ))}
    </>
  );
}
