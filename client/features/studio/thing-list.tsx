import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { foldCase } from "../../../shared/scenes/names.ts";
import type { ListedThing } from "../../../shared/features/studio/protocol.ts";
import {
  isSameThing,
  KIND_WORDS,
  THING_KINDS,
  type ThingKind,
} from "../../../shared/features/studio/things.ts";
import * as icons from "./icons.ts";
import { KINDS } from "./kinds.ts";
import { Glyph, ToolButton } from "./ui/buttons.tsx";
import { Search } from "./ui/finding.tsx";
import { Panel } from "./ui/panel.tsx";
import { addressOf, currentThing, listing, openThing } from "./workspace.ts";

export function ThingLink({ thing }: { thing: ListedThing }): JSX.Element {
  const open = (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    openThing(thing);
  };
  const isCurrent = currentThing.value !== null && isSameThing(currentThing.value, thing);
  return (
    <a
      class={thing.isInWorkspace ? "thing own" : "thing"}
      href={addressOf(thing)}
      aria-current={isCurrent ? "page" : undefined}
      onClick={open}
    >
      <Glyph icon={KINDS[thing.kind].icon} />
      <span class="grow">{thing.name}</span>
      {thing.unsaved && <small class="unsaved">not saved</small>}
      {thing.editors.length > 0 && <small>{thing.editors.join(", ")}</small>}
    </a>
  );
}

/** The whole tree, with the workspace's own things first. */
export function ThingList({ onNew }: { onNew: (kind: ThingKind) => void }): JSX.Element {
  const wanted = useSignal("");
  const things = listing.value.things
    .filter(({ name }) => foldCase(name).includes(foldCase(wanted.value)))
    .sort((a, b) => Number(b.isInWorkspace) - Number(a.isInWorkspace));
  return (
    <nav class="thing-list" aria-label="Content">
      <Search label="Find" placeholder="Find…" text={wanted} />
      {THING_KINDS.map((kind) => (
        <Panel
          key={kind}
          title={KINDS[kind].plural}
          actions={
            <ToolButton icon={icons.add} label={`Add a ${KIND_WORDS[kind]}`} onClick={() => onNew(kind)} />
          }
        >
          <ul>
            {things
              .filter((thing) => thing.kind === kind)
              .map((thing) => (
                <li key={thing.name}>
                  <ThingLink thing={thing} />
                </li>
              ))}
          </ul>
        </Panel>
      ))}
    </nav>
  );
}
