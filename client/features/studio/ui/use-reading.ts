import { useLoaded } from "../../../ui/hooks.ts";

interface Reading<Result> {
  result?: Result;
  error?: string;
  isBusy: boolean;
}

/** What `read` makes of the user's latest choice. An answer to an earlier one is never given. */
export function useReading<Source, Result>(
  source: Source | null,
  read: (source: Source) => Promise<Result>,
): Reading<Result> {
  const { value } = useLoaded(async () => {
    try {
      return source && { source, result: await read(source) };
    } catch (error) {
      return { source, error: (error as Error).message };
    }
  }, source);
  return value && value.source === source ? { ...value, isBusy: false } : { isBusy: source !== null };
}
