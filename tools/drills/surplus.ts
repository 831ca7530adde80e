/** What is left of `kinds` when one is taken away for each in `over`. */
export function surplus(kinds: readonly string[], over: readonly string[]): string[] {
  const left = [...kinds];
  for (const kind of over) if (left.includes(kind)) left.splice(left.indexOf(kind), 1);
  return left;
}
