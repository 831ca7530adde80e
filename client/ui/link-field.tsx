import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { useLoaded } from "./hooks.ts";
import { inviteBases } from "./host.ts";
import { Icon } from "./icon.tsx";
import { ErrorText } from "./notice.tsx";

/** A plain-HTTP page has no `navigator.clipboard`, but can still copy a selection. */
async function copy(field: HTMLInputElement): Promise<boolean> {
  field.select();
  const written = (navigator.clipboard as Clipboard | undefined)?.writeText(field.value).then(
    () => true,
    () => false,
  );
  return (written && (await written)) || document.execCommand("copy");
}

export function LinkField({ label, link }: { label: string; link: string }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [note, setNote] = useState("");
  const report = (isCopied: boolean): void =>
    setNote(isCopied ? "Link copied." : "The link is selected. Copy it from there.");
  return (
    <div>
      <div class="row">
        <input ref={field} class="grow" type="text" readOnly aria-label={label} value={link} />
        <button type="button" onClick={() => field.current && void copy(field.current).then(report)}>
          <Icon name="copy" /> Copy
        </button>
      </div>
      <small class="soft" role="status">
        {note}
      </small>
    </div>
  );
}

/** A link to a path on this host, at an address that friends can reach. */
export function SharedLink({ label, path }: { label: string; path: string }): JSX.Element {
  const { value: bases, problem } = useLoaded(inviteBases, null);
  return bases ? (
    <LinkField label={label} link={`${bases[0]}${path}`} />
  ) : (
    <ErrorText text={problem?.message} />
  );
}
