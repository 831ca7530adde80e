/** The settings that give everybody the same board on a day, which is written as `2030-01-31`. */
export function dailyConfig(day: string): { level: "intermediate"; noGuess: true; seed: string } {
  return { level: "intermediate", noGuess: true, seed: `daily ${day}` };
}

/** The day whose board these settings give, if any. */
export function dayOfBoard({ level, noGuess, seed }: Record<string, unknown>): string | undefined {
  const day = /^daily (\d{4}-\d\d-\d\d)$/.exec(String(seed))?.[1];
  return day && noGuess && level === dailyConfig(day).level ? day : undefined;
}
