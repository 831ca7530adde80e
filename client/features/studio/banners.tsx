import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { CODECS } from "../../../shared/features/studio/codecs.ts";
import { CopyDialog } from "./copy-dialog.tsx";
import type { Session } from "./session.ts";
import { isShelfBroken } from "./shelf.ts";
import { showFailure } from "./ui/attempt.ts";
import { confirmed } from "./ui/question.tsx";
import { createThing, openThing } from "./workspace.ts";

/** What stands between a session and its files, and the ways out. */
export function Banners({ session }: { session: Session }): JSX.Element | null {
  const [isCopying, setCopying] = useState(false);
  const { conflict } = session.status.value;
  const ended = session.ended.value;
  const copy = (
    <button type="button" onClick={() => setCopying(true)}>
      Save mine as a copy
    </button>
  );

  if (ended) {
    const rescue = async (name: string): Promise<void> => {
      const { kind } = session.thing;
      await createThing({ kind, name }, CODECS[kind].write(session.doc, new Map()));
      await session.forget();
    };
    const drop = async (): Promise<void> => {
      if (!(await confirmed("Drop your edits?", "They are nowhere but in this browser.", "Drop them")))
        return;
      await session.forget();
      openThing(null);
    };
    return (
      <div class="card stack middle" role="alert">
        <p class="wraps">{ended.message}</p>
        {session.isUnsaved && (
          <>
            <p>
              This browser has edits that{" "}
              {session.hasUnsent.value ? "never reached the host" : "were not saved"}.
            </p>
            {copy}
          </>
        )}
        {session.hasUnsent.value ? (
          <button type="button" class="danger" onClick={() => void drop()}>
            Drop my edits
          </button>
        ) : (
          <button type="button" onClick={() => openThing(null)}>
            Back to the workspace
          </button>
        )}
        {isCopying && <CopyDialog thing={session.thing} copy={rescue} onClose={() => setCopying(false)} />}
      </div>
    );
  }
  if (session.problem.value && session.isReady.value) {
    return (
      <p class="studio-banner" role="status">
        {session.problem.value.message}{" "}
        {isShelfBroken.value
          ? "This browser cannot store your edits, so keep the page open."
          : "Go on: your edits are kept in this browser, and merge when it is back."}
      </p>
    );
  }
  if (conflict === null) return null;
  return (
    <div class="studio-banner" role="alert">
      <span class="grow">{conflict}</span>
      <button type="button" onClick={() => void session.save(true).catch(showFailure)}>
        Keep mine
      </button>
      <button type="button" onClick={() => void revert(session).catch(showFailure)}>
        Take the disk's
      </button>
      {copy}
      {isCopying && (
        <CopyDialog
          thing={session.thing}
          copy={(name) => session.saveAs(name)}
          onClose={() => setCopying(false)}
        />
      )}
    </div>
  );
}

export async function revert(session: Session): Promise<void> {
  const text = `This drops everybody's unsaved edits to ${session.thing.name}, and cannot be undone.`;
  if (await confirmed("Go back to the files?", text, "Drop the edits")) await session.revert();
}
