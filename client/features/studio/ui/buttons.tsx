import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { attempt } from "./attempt.ts";
import { keysText } from "./shortcuts.ts";

/** `icon` is the address of an SVG. It takes the colour of the text around it. */
export function Glyph({ icon }: { icon: string }): JSX.Element {
  return <span class="icon" style={{ "--icon": `url("${icon}")` }} aria-hidden="true" />;
}

interface ToolButtonProps {
  icon: string;
  label: string;
  keys?: string | undefined;
  isOn?: boolean | undefined;
  disabled?: boolean | undefined;
  onClick: () => unknown;
}

export function ToolButton({ icon, label, keys, isOn, disabled, onClick }: ToolButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class="tool"
      aria-label={label}
      aria-pressed={isOn}
      title={keys ? `${label} (${keysText(keys)})` : label}
      disabled={disabled}
      onClick={() => attempt(onClick)}
    >
      <Glyph icon={icon} />
    </button>
  );
}

interface FileButtonProps {
  label: string;
  /** With an icon it is a tool button. */
  icon?: string;
  accept?: string;
  multiple?: boolean;
  folder?: boolean;
  onFiles: (files: File[]) => unknown;
}

export function FileButton({ label, icon, accept, multiple, folder, onFiles }: FileButtonProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const choose = (): void => input.current?.click();
  return (
    <>
      {icon ? (
        <ToolButton icon={icon} label={label} onClick={choose} />
      ) : (
        <button type="button" onClick={choose}>
          {label}
        </button>
      )}
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        multiple={multiple}
        {...(folder && { webkitdirectory: true })}
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          // So that the same file can be chosen again.
          currentTarget.value = "";
          if (files.length > 0) attempt(() => onFiles(files));
        }}
      />
    </>
  );
}
