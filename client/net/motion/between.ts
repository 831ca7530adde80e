type Data = Record<string, unknown>;

/** The names of the numbers that glide, unless a game gives others. */
export const SMOOTH: readonly string[] = ["x", "y"];

const isData = (value: unknown): value is Data => typeof value === "object" && value !== null;

/** A copy of the later view, in which the numbers with these names have come only part of the way from the earlier. */
export function between<View>(earlier: View, later: View, share: number, smooth = SMOOTH): View {
  if (!isData(later)) return later;
  const copy = (Array.isArray(later) ? [...later] : { ...later }) as Data;
  for (const [key, to] of Object.entries(copy)) {
    const from = isData(earlier) ? earlier[key] : undefined;
    if (isData(to)) copy[key] = between(from, to, share, smooth);
    else if (typeof from === "number" && typeof to === "number" && smooth.includes(key))
      copy[key] = from + (to - from) * share;
  }
  return copy as View;
}
