import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { useLoaded } from "../../ui/hooks.ts";
import { notifyFailure } from "../../ui/notice.tsx";
import type * as dialogs from "./dialogs.ts";

type Dialogs = typeof dialogs;

interface LazyDialogProps {
  children: (dialogs: Dialogs) => JSX.Element;
  onClose: () => void;
}

/** The dialogs' code is fetched when one is first opened, so that the lobby stays light. */
export function LazyDialog({ children, onClose }: LazyDialogProps): JSX.Element | null {
  const { value, problem } = useLoaded(() => import("./dialogs.ts"), null);
  useEffect(() => {
    if (!problem) return;
    notifyFailure(problem);
    onClose();
  }, [problem]);
  return value ? children(value) : null;
}
