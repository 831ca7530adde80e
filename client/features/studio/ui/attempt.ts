import { notify } from "../../../ui/notice.tsx";

export function showFailure(error: unknown): void {
  notify(error instanceof Error ? error.message : String(error));
}

/** An edit that cannot be written says why, and changes nothing. */
export function attempt(change: () => unknown): void {
  try {
    Promise.resolve(change()).catch(showFailure);
  } catch (error) {
    showFailure(error);
  }
}
