const MOST_FRAMES = 1000;

export interface Animation {
  name: string;
  frames: number[];
}

/** Reads `animations.txt`: on each line a name, then its frame numbers. Throws on a line that is neither. */
export function readAnimations(text: string): Animation[] {
  return text.split(/\r\n|[\r\n]/).flatMap((written, i): Animation[] => {
    const line = written.replace(/\/\/.*/, "").trim();
    if (line === "") return [];
    const words = line.split(/[\s,;]+/).filter(Boolean);
    // The name is the first word and whatever follows it before the numbers, so it can have spaces.
    const nameLength = Math.max(1, words.findLastIndex((word) => !/^-?\d+$/.test(word)) + 1);
    const frames = words.slice(nameLength).map(Number);
    if (frames.length === 0 || frames.some((frame) => frame < 0 || frame >= MOST_FRAMES)) {
      throw new Error(
        `Line ${i + 1} needs a name and then frame numbers from 0 to ${MOST_FRAMES - 1}, such as "Walk 0 1 2".`,
      );
    }
    return [{ name: words.slice(0, nameLength).join(" "), frames }];
  });
}
