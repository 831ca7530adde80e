import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useLoaded, useTask } from "../../ui/hooks.ts";
import { ErrorText } from "../../ui/notice.tsx";
import { devApi } from "./table.ts";

const READ_EVERY_MS = 1000;

/** A line of a file in `src/`. */
export interface Place {
  name: string;
  line: number;
}

interface SourceProps {
  place: Place;
  setPlace: (place: Place) => void;
  isShown: boolean;
}

/** For a quick mend. It follows the file on disk until something is typed, and keeps what is typed in each file. */
export function SourceTab({ place, setPlace, isShown }: SourceProps): JSX.Element | null {
  const read = async (): Promise<{ name: string; names: string[]; text: string } | undefined> =>
    isShown ? devApi.get(`source?name=${encodeURIComponent(place.name)}`) : undefined;
  const { value: file, problem, reload } = useLoaded(read, `${place.name} ${isShown}`, READ_EVERY_MS);
  const [edits, setEdits] = useState<Record<string, { before: string; text: string } | undefined>>({});
  const area = useRef<HTMLTextAreaElement>(null);
  const task = useTask();
  useEffect(() => showLine(area.current, place.line), [place, file?.name]);
  if (!isShown) return null;
  if (!file) return <p class="empty pane">{problem?.message ?? "Loading…"}</p>;

  const { name } = file;
  const edit = edits[name];
  const setEdit = (next?: typeof edit): void => setEdits((all) => ({ ...all, [name]: next }));
  const save = (): void =>
    task.run(async () => {
      await devApi.post("source", { name, ...edit });
      file.text = edit?.text ?? file.text;
      setEdit();
      reload();
    });
  const saveOnKey = (event: KeyboardEvent): void => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (edit) save();
  };

  return (
    <>
      <textarea
        ref={area}
        class="pane"
        aria-label="Code"
        spellcheck={false}
        wrap="off"
        value={edit?.text ?? file.text}
        onInput={(event) => setEdit({ before: edit?.before ?? file.text, text: event.currentTarget.value })}
        onKeyDown={saveOnKey}
      />
      <div class="row">
        <select
          class="grow"
          aria-label="File"
          value={name}
          onChange={(event) => setPlace({ name: event.currentTarget.value, line: 1 })}
        >
          {file.names.map((each) => (
            <option key={each}>{each}</option>
          ))}
        </select>
        <button type="button" disabled={!edit} onClick={() => setEdit()}>
          Discard
        </button>
        <button type="button" class="primary" disabled={!edit} onClick={save}>
          Save
        </button>
      </div>
      <ErrorText text={task.error} />
    </>
  );
}

function showLine(area: HTMLTextAreaElement | null, line: number): void {
  if (!area) return;
  const lines = area.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
  area.focus();
  area.setSelectionRange(start, line > 1 ? start + (lines[line - 1]?.length ?? 0) : 0);
  area.scrollTo(0, (area.scrollHeight * line) / lines.length - area.clientHeight / 2);
}
