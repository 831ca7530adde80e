import type { JSX } from "preact";
import { isMuted } from "./guest.ts";
import { IconButton } from "./icon.tsx";

export function SoundSwitch(): JSX.Element {
  const muted = isMuted.value;
  return (
    <IconButton
      icon={muted ? "silence" : "sound"}
      label={muted ? "Turn sound on" : "Turn sound off"}
      onClick={() => isMuted.set(!muted)}
    />
  );
}
