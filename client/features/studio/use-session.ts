import { effect } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { LIMITS } from "../../../shared/core/limits.ts";
import { cleanText, fits } from "../../../shared/core/text.ts";
import { keyOfThing, type Thing } from "../../../shared/features/studio/things.ts";
import { guestName } from "../../ui/guest.ts";
import { Session } from "./session.ts";
import { shelfFor } from "./shelf.ts";
import { studioApi } from "./workspace.ts";

export function editorName(): string {
  const name = cleanText(guestName.value);
  return name !== "" && fits(name, LIMITS.nameCharacters) ? name : "Guest";
}

/** Has a thing open while the component lives. Its document is empty until `isReady`. */
export function useSession(thing: Thing | null): Session | null {
  const [session, setSession] = useState<Session | null>(null);
  const [round, setRound] = useState(0);
  const key = thing && keyOfThing(thing);
  useEffect(() => {
    if (!thing) return undefined;
    const opened = new Session(studioApi, thing, editorName, shelfFor(keyOfThing(thing)));
    const listening = new AbortController();
    cutSteps(opened, listening.signal);
    addEventListener("online", () => opened.isOnline.value || opened.reconnect(), listening);
    const stop = effect(() => {
      // A copy of another history is of no more use, unless it has edits that the host never got.
      if (opened.ended.value?.code === "other-draft" && !opened.hasUnsent.value)
        void opened.forget().then(() => setRound(round + 1));
    });
    setSession(opened);
    return () => {
      stop();
      listening.abort();
      opened.close();
      setSession(null);
    };
  }, [key, round]);
  return session && keyOfThing(session.thing) === key ? session : null;
}

/** Each press of a pointer or a key begins a step to undo, so a whole drag is one, and so is a number typed. */
function cutSteps(session: Session, signal: AbortSignal): void {
  const options = { capture: true, signal };
  const isInField = ({ target }: Event): boolean =>
    target instanceof Element && target.matches("input, select, textarea");
  let isPressed = false;
  const press = (event: PointerEvent): void => {
    if (event.isPrimary) session.endStep();
    isPressed = true;
  };
  addEventListener("pointerdown", press, options);
  for (const type of ["pointerup", "pointercancel"])
    addEventListener(type, () => (isPressed = false), options);
  addEventListener(
    "keydown",
    (event) => isPressed || event.repeat || isInField(event) || session.endStep(),
    options,
  );
  addEventListener("focusin", (event) => isInField(event) && session.endStep(), options);
  addEventListener("drop", () => session.endStep(), options);
}
