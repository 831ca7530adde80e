// A shared screen, as the players' devices meet it.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { RoomFacts } from "../../../shared/core/protocol.ts";
import { Dialog } from "../dialog.tsx";
import { useLoaded } from "../hooks.ts";
import { SharedLink } from "../link-field.tsx";
import { ErrorText, notify } from "../notice.tsx";
import type { RoomProps } from "./room-props.ts";
import { screenLink } from "./seat-link.ts";

/** A screen that is only reloading should not make every phone change its page. */
const SCREEN_GRACE_MS = 5000;

export function useHasScreen({ screens }: RoomFacts): boolean {
  const [hasScreen, setHasScreen] = useState(screens > 0);
  useEffect(() => {
    if (screens > 0 || !hasScreen) return setHasScreen(screens > 0);
    const timer = setTimeout(() => {
      setHasScreen(false);
      notify("The big screen has gone. The whole game is on this device until it is back.");
    }, SCREEN_GRACE_MS);
    return () => clearTimeout(timer);
  }, [screens > 0]);
  return hasScreen;
}

export function AddScreen({ session, close }: RoomProps & { close: () => void }): JSX.Element {
  const { value, problem } = useLoaded(() => session.command<{ token: string }>("screens"), null);
  return (
    <Dialog title="Add a big screen" onClose={close}>
      <p>Open this link on the television. Keep it from strangers: it may show more than a spectator sees.</p>
      <ErrorText text={problem?.message} />
      {value && (
        <>
          <SharedLink label="The screen's link" path={screenLink(session.code, "", value.token)} />
          <a class="button" href={screenLink(session.code, undefined, value.token)} target="_blank">
            Open it in another window
          </a>
        </>
      )}
    </Dialog>
  );
}
