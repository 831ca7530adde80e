import { BadLine, type Line, readSource, type Source, withCode } from "./lines.ts";

export const MOST_FRAMES = 1000;
/** The least and the most milliseconds that an animation can give each frame. */
export const PACES = { least: 10, most: 60_000 };

export interface Animation {
  name: string;
  frames: number[];
  /** How long each frame shows, if not the usual time. */
  ms?: number;
}

/** Reads `animations.txt`: on each line a name, then its frame numbers, and perhaps a pace such as `@100`. */
export function readAnimations(text: string): Source<Animation> {
  return readSource(text, readAnimation);
}

/** A new line, or an old one with its comment kept. Throws a `BadLine` for one that would read back as another. */
export function animationLine(animation: Animation, old?: Line<Animation>): Line<Animation> {
  const code = codeOf(animation);
  if (old?.declaration && codeOf(old.declaration) === code) return old;
  if (code.includes("//") || readAnimation(code).name !== animation.name) {
    throw new BadLine(
      `An animation's name is words with single spaces between them, and does not end in a number.`,
    );
  }
  return { text: withCode(old?.text ?? "", code), end: old?.end ?? "\n", declaration: animation };
}

function codeOf({ name, frames, ms }: Animation): string {
  return [name, ...frames].join(" ") + paceText(ms);
}

export const paceText = (ms: number | undefined): string => (ms === undefined ? "" : ` @${ms}`);

function readAnimation(code: string): Animation {
  const pace = /@(\d+)(?:\s*ms)?[\s,;]*$/i.exec(code);
  if (!pace) return readFrames(code);
  const ms = Number(pace[1]);
  if (ms >= PACES.least && ms <= PACES.most) return { ...readFrames(code.slice(0, pace.index)), ms };
  throw new BadLine(`A frame can show for ${PACES.least} to ${PACES.most} milliseconds.`);
}

function readFrames(code: string): Animation {
  const words = code.split(/[\s,;]+/).filter(Boolean);
  // The name is the first word and whatever follows it before the numbers, so it can have spaces.
  const nameLength = Math.max(1, words.findLastIndex((word) => !/^-?\d+$/.test(word)) + 1);
  const frames = words.slice(nameLength).map(Number);
  const hasStrayNumber = words.slice(1, nameLength).some((word) => /^-?[\d.]+$/.test(word));
  if (frames.length === 0 || hasStrayNumber || frames.some((frame) => frame < 0 || frame >= MOST_FRAMES)) {
    throw new BadLine(
      `It needs a name and then frame numbers from 0 to ${MOST_FRAMES - 1}, such as "Walk 0 1 2".`,
    );
  }
  return { name: words.slice(0, nameLength).join(" ").replace(/:$/, ""), frames };
}
