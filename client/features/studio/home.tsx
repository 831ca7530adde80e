import type { JSX } from "preact";
import { counted } from "../../../shared/core/text.ts";
import {
  keyOfThing,
  KIND_WORDS,
  THING_KINDS,
  type ThingKind,
} from "../../../shared/features/studio/things.ts";
import { NameField } from "../../ui/name-field.tsx";
import { ErrorText, notify } from "../../ui/notice.tsx";
import { useTask } from "../../ui/hooks.ts";
import { DeletedLately } from "./deleting.tsx";
import { KINDS } from "./kinds.ts";
import { ThingLink } from "./thing-list.tsx";
import { FileButton, Glyph } from "./ui/buttons.tsx";
import { ask } from "./ui/question.tsx";
import {
  addFiles,
  bytesOfFile,
  download,
  importArchive,
  listing,
  listingProblem,
  refreshListing,
  someOf,
  studioApi,
} from "./workspace.ts";

async function exportZip(): Promise<void> {
  await refreshListing();
  const unsaved = listing.value.things.filter((thing) => thing.unsaved).map(({ name }) => name);
  let path = "archive";
  if (unsaved.length > 0) {
    const answers = ["Include them", "Only what is saved"];
    const text = [`There are unsaved edits in ${someOf(unsaved)}.`];
    const answer = await ask({ title: "Export the unsaved edits too?", text, answers, isGrave: false });
    if (answer === null) return;
    path = `archive?unsaved=${answer === answers[0]}`;
  }
  download("workspace.zip", await studioApi.bytes("GET", path));
}

async function importZip(file: File): Promise<void> {
  const { files, skipped } = await importArchive(await bytesOfFile(file));
  const left =
    skipped.length > 0
      ? ` Left out, since they are not content: ${counted(skipped.length, "file")}, such as ${skipped[0]}.`
      : "";
  notify(`Imported ${counted(files, "file")}.${left}`);
}

async function addSounds(files: File[]): Promise<void> {
  await addFiles(
    new Map(
      await Promise.all(files.map(async (file) => [`Sounds/${file.name}`, await bytesOfFile(file)] as const)),
    ),
  );
  notify(`Added ${counted(files.length, "sound")}.`);
}

export function Home({ onNew }: { onNew: (kind: ThingKind) => void }): JSX.Element {
  const task = useTask();
  const own = listing.value.things.filter(
    (thing) => thing.isInWorkspace || thing.unsaved || thing.editors.length > 0,
  );
  return (
    <div class="studio-home">
      <h2>Make something</h2>
      <div class="makes">
        {THING_KINDS.map((kind) => (
          <button key={kind} type="button" class="make" data-kind={kind} onClick={() => onNew(kind)}>
            <Glyph icon={KINDS[kind].icon} />
            New {KIND_WORDS[kind]}
            <small>{KINDS[kind].blurb}</small>
          </button>
        ))}
      </div>
      <h2>Your workspace</h2>
      {own.length === 0 ? (
        <p class="empty">
          Nothing yet. Make something, or open a shipped thing from the list: saving it puts your own version
          here.
        </p>
      ) : (
        <ul class="own-things">
          {own.map((thing) => (
            <li key={keyOfThing(thing)}>
              <ThingLink thing={thing} />
            </li>
          ))}
        </ul>
      )}
      <fieldset class="row wrap" disabled={task.isBusy}>
        <button type="button" onClick={() => task.run(exportZip)}>
          Export a zip
        </button>
        <FileButton
          label="Import a zip"
          accept=".zip"
          onFiles={([file]) => task.run(() => importZip(file as File))}
        />
        <FileButton
          label="Add sounds"
          accept=".wav"
          multiple
          onFiles={(files) => task.run(() => addSounds(files))}
        />
      </fieldset>
      <ErrorText text={task.error || listingProblem.value?.message} />
      <DeletedLately />
      <NameField />
    </div>
  );
}
