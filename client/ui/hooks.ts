import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { RefusalJson } from "../../shared/core/refusal.ts";
import { problemOf } from "../net/api.ts";

export interface Loading<T> {
  value?: T;
  problem?: RefusalJson;
  reload: () => void;
}

/** Loads a value, again when `key` changes, and every `everyMs` while the tab is in view. */
export function useLoaded<T>(load: () => Promise<T>, key: unknown, everyMs?: number): Loading<T> {
  const [state, setState] = useState<Omit<Loading<T>, "reload">>({});
  const [round, setRound] = useState(0);
  // An ordinary effect would hold the request back until the page has been painted.
  useLayoutEffect(() => {
    let isWanted = true;
    const run = (): void =>
      void load().then(
        (value) => isWanted && setState({ value }),
        (error: unknown) => isWanted && setState(({ value }) => ({ value, problem: problemOf(error) })),
      );
    run();
    const timer = everyMs === undefined ? undefined : setInterval(() => document.hidden || run(), everyMs);
    return () => {
      isWanted = false;
      clearInterval(timer);
    };
  }, [key, round]);
  return { ...state, reload: () => setRound(round + 1) };
}

export interface Task {
  isBusy: boolean;
  /** Why the last try failed. */
  error: string;
  run(work: () => Promise<unknown>): void;
}

/** Work that a button starts: one at a time, with its failure kept for showing. */
export function useTask(): Task {
  const [state, setState] = useState({ isBusy: false, error: "" });
  return {
    ...state,
    run(work) {
      if (state.isBusy) return;
      setState({ isBusy: true, error: "" });
      work().then(
        () => setState({ isBusy: false, error: "" }),
        (error: unknown) => setState({ isBusy: false, error: (error as Error).message }),
      );
    },
  };
}

/** Draws the component again at an interval, for clocks. */
export function useTicks(ms: number): void {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTick((tick) => tick + 1), ms);
    return () => clearInterval(timer);
  }, [ms]);
}

/** Takes the files that are dropped anywhere on the page. */
export function useDroppedFiles(take: (files: File[]) => void): void {
  const latest = useRef(take);
  latest.current = take;
  useLayoutEffect(() => {
    const left = new AbortController();
    const drop = (event: DragEvent): void => {
      const files = [...(event.dataTransfer?.files ?? [])];
      if (files.length === 0) return;
      event.preventDefault();
      latest.current(files);
    };
    addEventListener("dragover", (event) => event.preventDefault(), left);
    addEventListener("drop", drop, left);
    return () => left.abort();
  }, []);
}
