import type { JSX } from "preact";
import { useState } from "preact/hooks";
import {
  faultInNewName,
  isSameThing,
  KIND_WORDS,
  type Thing,
} from "../../../shared/features/studio/things.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { useTask } from "../../ui/hooks.ts";
import { ErrorText } from "../../ui/notice.tsx";
import { listing, openThing, refreshListing } from "./workspace.ts";

const isTaken = (thing: Thing): boolean => listing.value.things.some((other) => isSameThing(other, thing));

/** The first of `name`, `name 2` and so on that nothing has. */
export function freeName({ kind, name }: Thing, from = 1): string {
  for (let n = from; ; n++) {
    const numbered = n === 1 ? name : `${name} ${n}`;
    if (!isTaken({ kind, name: numbered })) return numbered;
  }
}

export function requireFreeName(thing: Thing): void {
  const fault = faultInNewName(thing.name);
  if (fault) throw new Error(`The name ${fault}.`);
  if (isTaken(thing)) throw new Error(`There is already a ${KIND_WORDS[thing.kind]} "${thing.name}".`);
}

export function NameInput({
  value,
  onInput,
}: {
  value: string;
  onInput: (name: string) => void;
}): JSX.Element {
  return (
    <label class="field">
      <span>Name</span>
      <input
        type="text"
        autofocus
        autocomplete="off"
        value={value}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onInput={({ currentTarget }) => onInput(currentTarget.value)}
      />
    </label>
  );
}

interface CopyDialogProps {
  thing: Thing;
  copy: (name: string) => Promise<void>;
  onClose: () => void;
}

export function CopyDialog({ thing, copy, onClose }: CopyDialogProps): JSX.Element {
  const [name, setName] = useState(freeName(thing, 2));
  const task = useTask();
  const submit = (event: Event): void => {
    event.preventDefault();
    task.run(async () => {
      const made = { kind: thing.kind, name: name.trim() };
      requireFreeName(made);
      await copy(made.name);
      await refreshListing();
      onClose();
      openThing(made);
    });
  };
  return (
    <Dialog title="Save as" onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <NameInput value={name} onInput={setName} />
        <ErrorText text={task.error} />
        <button class="primary" aria-busy={task.isBusy}>
          Save the copy
        </button>
      </form>
    </Dialog>
  );
}
