import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { isSameThing } from "../../../shared/features/studio/things.ts";
import { notify } from "../../ui/notice.tsx";
import { revert } from "./banners.tsx";
import { CopyDialog } from "./copy-dialog.tsx";
import { deleteThing } from "./deleting.tsx";
import { EditorsDialog, ShortcutsDialog } from "./dialogs.tsx";
import * as icons from "./icons.ts";
import type { Session } from "./session.ts";
import { finishTyping, typedField } from "./typing.ts";
import { showFailure } from "./ui/attempt.ts";
import { Glyph, ToolButton } from "./ui/buttons.tsx";
import { useShortcuts } from "./ui/shortcuts.ts";
import { listing, openThing, refreshListing } from "./workspace.ts";

interface TopBarProps {
  session: Session | null;
  isListShown: boolean;
  onList: () => void;
}

export function TopBar({ session, isListShown, onList }: TopBarProps): JSX.Element {
  const [dialog, setDialog] = useState<"keys" | "editors" | null>(null);
  const close = (): void => setDialog(null);
  useShortcuts("Studio", [
    { keys: "Mod+O", does: "Show or hide the list of things", run: onList, isGlobal: true },
    { keys: "?", does: "List the shortcuts", run: () => setDialog("keys") },
  ]);
  return (
    <header class="studio-bar">
      <ToolButton icon={icons.menu} label="Open" keys="Mod+O" isOn={isListShown} onClick={onList} />
      <h1 class={session ? "wide-only" : "grow"}>
        <button type="button" class="quiet" title="The workspace" onClick={() => openThing(null)}>
          Studio
        </button>
      </h1>
      {session && <SessionBar session={session} />}
      <ToolButton icon={icons.invite} label="Edit together" onClick={() => setDialog("editors")} />
      <span class="wide-only">
        <ToolButton icon={icons.keyboard} label="Shortcuts" keys="?" onClick={() => setDialog("keys")} />
      </span>
      {dialog === "keys" && <ShortcutsDialog onClose={close} />}
      {dialog === "editors" && <EditorsDialog session={session} onClose={close} />}
    </header>
  );
}

function stateOf(session: Session): string {
  if (session.problem.value) return "Offline";
  if (!session.isOnline.value) return "Connecting";
  if (session.status.value.conflict !== null) return "Changed on disk";
  return session.isUnsaved || typedField.value ? "Not saved" : "Saved";
}

function Peers({ session }: { session: Session }): JSX.Element {
  return (
    <ul class="peers wide-only" aria-label="Also here">
      {session.peers.value.map(({ id, name, colour }) => (
        <li key={id} style={{ "--peer": colour }}>
          {name}
        </li>
      ))}
    </ul>
  );
}

function SessionBar({ session }: { session: Session }): JSX.Element {
  const [isCopying, setCopying] = useState(false);
  const [isSaving, setSaving] = useState(false);
  const menu = useRef<HTMLDialogElement>(null);
  const { thing } = session;
  const listed = listing.value.things.find((other) => isSameThing(other, thing));
  const save = (): void => {
    finishTyping();
    setSaving(true);
    void session
      .save()
      .then(refreshListing, showFailure)
      .finally(() => setSaving(false));
  };
  const remove = async (): Promise<void> => {
    if (!listed || !(await deleteThing(listed))) return;
    await session.forget();
    openThing(null);
  };
  const travel = (way: "undo" | "redo"): void => {
    if (!session[way]()) notify("That edit stays, because somebody else has built on it.");
  };
  useShortcuts("Files and history", [
    { keys: "Mod+S", does: "Save", run: save, isGlobal: true },
    { keys: "Mod+Shift+S", does: "Save as", run: () => setCopying(true), isGlobal: true },
    { keys: "Mod+Z", does: "Undo my last edit", run: () => travel("undo") },
    { keys: "Mod+Shift+Z", does: "Redo", run: () => travel("redo") },
    { keys: "Mod+Y", does: "Redo", run: () => travel("redo") },
  ]);
  const state = isSaving ? "Saving" : stateOf(session);
  return (
    <>
      <div class="studio-title grow">
        <strong>{listed?.name ?? thing.name}</strong>
        <span class="save-state" role="status" aria-label="Save state" data-state={state}>
          {state}
        </span>
      </div>
      <Peers session={session} />
      <ToolButton
        icon={icons.undo}
        label="Undo"
        keys="Mod+Z"
        disabled={!session.canUndo.value}
        onClick={() => travel("undo")}
      />
      <ToolButton
        icon={icons.redo}
        label="Redo"
        keys="Mod+Shift+Z"
        disabled={!session.canRedo.value}
        onClick={() => travel("redo")}
      />
      <button
        type="button"
        class={state === "Not saved" ? "primary" : ""}
        disabled={!session.isOnline.value}
        onClick={save}
      >
        Save
      </button>
      <button
        type="button"
        class="tool"
        aria-label="More"
        title="More"
        onClick={() => menu.current?.showModal()}
      >
        <Glyph icon={icons.more} />
      </button>
      <dialog ref={menu} class="studio-menu" aria-label="More" onClick={() => menu.current?.close()}>
        <button type="button" onClick={() => setCopying(true)}>
          Save as…
        </button>
        <button type="button" onClick={() => void revert(session).catch(showFailure)}>
          Drop unsaved edits…
        </button>
        <button
          type="button"
          disabled={!listed?.isInWorkspace}
          onClick={() => void remove().catch(showFailure)}
        >
          Delete…
        </button>
        <button type="button" onClick={() => openThing(null)}>
          The workspace
        </button>
      </dialog>
      {isCopying && (
        <CopyDialog thing={thing} copy={(name) => session.saveAs(name)} onClose={() => setCopying(false)} />
      )}
    </>
  );
}
