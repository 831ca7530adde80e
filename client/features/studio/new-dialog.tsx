import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { KIND_WORDS, type ThingKind } from "../../../shared/features/studio/things.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { useLoaded, useTask } from "../../ui/hooks.ts";
import { ErrorText } from "../../ui/notice.tsx";
import { freeName, NameInput, requireFreeName } from "./copy-dialog.tsx";
import type { StarterProps } from "./editors.ts";
import { KINDS } from "./kinds.ts";
import { createThing, openThing } from "./workspace.ts";

export function NewDialog({ kind, onClose }: { kind: ThingKind; onClose: () => void }): JSX.Element {
  const [name, setName] = useState(freeName({ kind, name: `my ${kind}` }));
  const { value: editor, problem } = useLoaded(KINDS[kind].load, kind);
  const task = useTask();
  const thing = { kind, name: name.trim() };
  const create: StarterProps["create"] = (files) =>
    task.run(async () => {
      requireFreeName(thing);
      await createThing(thing, await files());
      onClose();
      openThing(thing);
    });
  const pressFirst = ({ key, currentTarget }: KeyboardEvent): void => {
    if (key === "Enter")
      (currentTarget as Element).parentElement?.querySelector<HTMLElement>("button.primary")?.click();
  };
  return (
    <Dialog title={`New ${KIND_WORDS[kind]}`} onClose={onClose}>
      <div onKeyDown={pressFirst}>
        <NameInput value={name} onInput={setName} />
      </div>
      <ErrorText text={task.error || problem?.message} />
      <fieldset class="stack" disabled={task.isBusy}>
        {editor ? <editor.Starter name={thing.name} create={create} /> : <p class="soft">Loading…</p>}
      </fieldset>
    </Dialog>
  );
}
