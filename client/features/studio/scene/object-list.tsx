// Every thing in the scene. Only the rows in view are in the page, so a long list costs what a short one does.
import { useComputed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { foldCase } from "../../../../shared/scenes/names.ts";
import { Chips, Search } from "../ui/finding.tsx";
import type { Commands } from "./commands.ts";
import { type Editing, SELECT } from "./editing.ts";
import { KIND_NAMES, labelOf, LOOKS } from "./kinds.ts";
import { Thumbnail } from "./thumbnail.tsx";

const GROUPS = ["All", "Sprites", "Particles", "Lights", "Sounds", "Bounds", "Tiles"];
const ROWS_DRAWN = 48;

export function ObjectList({ editing, commands }: { editing: Editing; commands: Commands }): JSX.Element {
  const [group, search, first] = [useSignal("All"), useSignal(""), useSignal(0)];
  const scroller = useRef<HTMLDivElement>(null);
  const anchor = useRef("");
  const things = useComputed(() => {
    const [draft, wanted] = [editing.draft.value, foldCase(search.value)];
    return draft.rows.flatMap((row) => {
      const said = row.declaration;
      const look = said && LOOKS[said.kind];
      if (!look || (group.value !== "All" && group.value !== look.group)) return [];
      const label = labelOf(draft, row);
      return wanted === "" || foldCase(`${label} ${KIND_NAMES[said.kind]}`).includes(wanted)
        ? { id: row.id, said, label }
        : [];
    });
  }).value;
  const selection = editing.selection.value;
  const rowHeight = (): number =>
    (scroller.current?.firstElementChild?.clientHeight ?? 0) / Math.max(1, things.length) || 1;

  useEffect(() => {
    const [list, at] = [scroller.current, things.findIndex(({ id }) => selection.has(id))];
    if (!list || at < 0 || selection.size > 1) return;
    const top = at * rowHeight();
    if (top < list.scrollTop || top + rowHeight() > list.scrollTop + list.clientHeight)
      list.scrollTop = top - list.clientHeight / 2;
  }, [selection]);

  const choose = (id: string, { shiftKey, ctrlKey, metaKey }: MouseEvent): void => {
    const ends = [anchor.current, id].map((end) => things.findIndex((thing) => thing.id === end));
    editing.tool.value = SELECT;
    if (shiftKey && Math.min(...ends) >= 0)
      return editing.select(things.slice(Math.min(...ends), Math.max(...ends) + 1).map((thing) => thing.id));
    anchor.current = id;
    if (ctrlKey || metaKey) return editing.toggle(id);
    editing.select([id]);
    commands.reveal();
  };
  const from = Math.max(0, Math.min(first.value, things.length - ROWS_DRAWN));

  return (
    <section class="scene-objects" aria-label="Objects">
      <Search label="Search the objects" placeholder={`Search ${things.length} things`} text={search} />
      <Chips label="Kinds" choices={GROUPS} chosen={group.value} choose={(each) => (group.value = each)} />
      {things.length === 0 && <p class="empty">Nothing here. Things come from the palette.</p>}
      <div
        ref={scroller}
        class="object-rows"
        onScroll={(event) => (first.value = Math.floor(event.currentTarget.scrollTop / rowHeight()) - 4)}
      >
        <ul style={{ "--rows": things.length, "--first": from }}>
          {things.slice(from, from + ROWS_DRAWN).map(({ id, said, label }) => (
            <li key={id}>
              <button type="button" aria-pressed={selection.has(id)} onClick={(event) => choose(id, event)}>
                <Thumbnail editing={editing} said={said} />
                <span class="grow">{label}</span>
                <small>
                  {"layer" in said
                    ? `layer ${said.layer}`
                    : label !== KIND_NAMES[said.kind] && KIND_NAMES[said.kind].toLowerCase()}
                </small>
              </button>
            </li>
          ))}
        </ul>
      </div>
    </section>
  );
}
