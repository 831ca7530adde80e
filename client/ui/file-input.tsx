import type { JSX } from "preact";

/** Goes inside a label of class `upload`, which is what the player sees. */
export function FileInput({ onFiles }: { onFiles: (files: File[]) => void }): JSX.Element {
  const take = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    const files = [...(input.files ?? [])];
    // Emptied, so that choosing the same file again after mending it counts as a change.
    input.value = "";
    if (files.length > 0) onFiles(files);
  };
  return <input type="file" multiple onChange={take} />;
}
