import type { JSX } from "preact";
import { notifyFailure } from "../../ui/notice.tsx";

export function CallOff({ cancel }: { cancel: () => Promise<unknown> }): JSX.Element {
  return (
    <button type="button" onClick={() => void cancel().catch(notifyFailure)}>
      Call it off
    </button>
  );
}
