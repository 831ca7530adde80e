import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { groupBy } from "../../../shared/core/group-by.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { useLoaded } from "../../ui/hooks.ts";
import { inviteBases } from "../../ui/host.ts";
import { LinkField } from "../../ui/link-field.tsx";
import { NameField } from "../../ui/name-field.tsx";
import type { Session } from "./session.ts";
import { keysText, shortcutGroups } from "./ui/shortcuts.ts";
import { editorName } from "./use-session.ts";
import { editorLink } from "./workspace.ts";

export function ShortcutsDialog({ onClose }: { onClose: () => void }): JSX.Element {
  return (
    <Dialog title="Shortcuts" onClose={onClose}>
      {shortcutGroups.value.map(({ title, shortcuts }) => (
        <table key={title} class="shortcuts">
          <caption>{title}</caption>
          <tbody>
            {[...groupBy(shortcuts.current, ({ does }) => does)].map(([does, all]) => (
              <tr key={does}>
                <td>{does}</td>
                <td>
                  {all.map(({ keys }) => (
                    <kbd key={keys}>{keysText(keys)}</kbd>
                  ))}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </Dialog>
  );
}

export function EditorsDialog({
  session,
  onClose,
}: {
  session: Session | null;
  onClose: () => void;
}): JSX.Element {
  const [nameBefore] = useState(editorName);
  const base = useLoaded(inviteBases, null).value?.[0];
  const others = session?.peers.value.map(({ name }) => name) ?? [];
  const close = (): void => {
    if (editorName() !== nameBefore) session?.reconnect();
    onClose();
  };
  return (
    <Dialog title="Edit together" onClose={close}>
      <NameField />
      {others.length > 0 && <p class="wraps">Also here: {others.join(", ")}.</p>}
      {base && <LinkField label="Editor link" link={editorLink(base)} />}
      <p class="soft">
        Whoever has this link can change and delete everything in the workspace. Players do not need it.
      </p>
    </Dialog>
  );
}
