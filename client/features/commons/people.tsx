import type { JSX } from "preact";
import { Dialog } from "../../ui/dialog.tsx";
import { mutedPeople, setMuted } from "./chat.ts";
import type { Commons } from "./commons.ts";

/** Who is in the scene, each with a way to mute them. */
export function People({ commons, onClose }: { commons: Commons; onClose: () => void }): JSX.Element {
  const others = commons.company.members.value.filter(({ isMe }) => !isMe);
  return (
    <Dialog title="Who is here" onClose={onClose}>
      {others.length === 0 && <p class="empty">Only you. Send a friend this page's address.</p>}
      <ul class="stack tight">
        {others.map(({ id, person, name }) => {
          const isMuted = mutedPeople.value.includes(person);
          const label = isMuted ? "Unmute" : "Mute";
          return (
            <li key={id} class="row">
              <bdi class="grow speaker">{name}</bdi>
              <button
                type="button"
                aria-label={`${label} ${name}`}
                onClick={() => setMuted(person, !isMuted)}
              >
                {label}
              </button>
            </li>
          );
        })}
      </ul>
      {others.length > 0 && (
        <small class="soft">You see nothing that a muted player says. They are not told.</small>
      )}
    </Dialog>
  );
}
