// Three dances in Greek metres and modes. A note is an eighth, and `|` ends a bar.
import { type Loop, melody, type Tone } from "../synth.ts";

export interface Dance {
  eighth: number;
  lead: Tone["wave"];
  tune: string;
  /** One chord a bar. */
  chords: string;
  /** One bar each. A digit picks the chord's root, third or fifth. */
  bass: string;
  strum: string;
  /** One bar: `D` is the drum's middle, `t` its rim, and `s` a shaker. */
  drums: string;
}

// prettier-ignore
const CHORDS: Record<string, string[]> = {
  D: ["D", "F#", "A"], Dm: ["D", "F", "A"], Eb: ["D#", "G", "A#"], Em: ["E", "G", "B"], G: ["G", "B", "D"],
  Gm: ["G", "A#", "D"], A: ["A", "C#", "E"], Bb: ["A#", "D", "F"], Bm: ["B", "D", "F#"], C: ["C", "E", "G"],
  Cm: ["C", "D#", "G"],
};

const DRUMS: Record<string, Tone> = {
  D: { wave: "triangle", from: 150, to: 45, seconds: 0.12, volume: 0.24 },
  t: { wave: "noise", from: 4200, to: 1800, seconds: 0.07, volume: 0.1 },
  s: { wave: "noise", from: 9000, seconds: 0.03, volume: 0.04 },
};

export function arranged({ eighth, lead, tune, chords, bass, strum, drums }: Dance): Loop {
  const bars = chords.split(" ");
  if (tune.split("|").some((bar) => bar.trim().split(/\s+/).length !== drums.length))
    throw new Error(`A bar is not ${drums.length} eighths long`);
  const part = (pattern: string, octave: number): string =>
    bars
      .map((chord) => pattern.replaceAll(/\d/g, (digit) => `${CHORDS[chord]?.[Number(digit)]}${octave}`))
      .join(" ");
  const notes = tune.replaceAll("|", " ");
  const echo = melody("triangle", notes, eighth, 0.06).map((tone) => ({
    ...tone,
    at: (tone.at ?? 0) + eighth * 1.5,
  }));
  const beats = Array.from(drums.repeat(bars.length)).flatMap((stroke, i) =>
    DRUMS[stroke] ? [{ ...DRUMS[stroke], at: i * eighth }] : [],
  );
  return {
    seconds: bars.length * drums.length * eighth,
    tones: [
      ...melody(lead, notes, eighth, 0.26),
      ...echo,
      ...melody("triangle", part(bass, 2), eighth, 0.26),
      ...melody("lute", part(strum, 4), eighth, 0.08),
      ...beats,
    ],
  };
}

/** A kalamatianos, in seven. */
const MAP: Dance = {
  eighth: 0.2,
  lead: "lute",
  tune: `
    F#5 . G5 A5 . A5 . | B5 . A5 G5 . B5 . | A5 . G5 F#5 . D5 . | E5 . . . . A4 . |
    F#5 . G5 A5 . D6 . | B5 . A5 G5 . E5 . | F#5 G5 F#5 E5 . C#5 . | D5 . . . . - - |
    B4 . C#5 D5 . F#5 . | G5 . F#5 E5 . D5 . | E5 . F#5 G5 . B5 . | A5 . . E5 . . . |
    D6 . C#6 B5 . F#5 . | G5 A5 B5 A5 . G5 . | F#5 . G5 E5 . C#5 . | D5 . . . . D5 E5`,
  chords: "D G D A D Em A D Bm G Em A Bm G A D",
  bass: "0 . . 2 . 0 .",
  strum: "- 1 2 - 1 - 2",
  drums: "D--s-s-",
};

/** A quick dance in the hitzaz mode. */
const BATTLE: Dance = {
  eighth: 0.15,
  lead: "reed",
  tune: `
    D5 . A4 D5 D#5 F#5 G5 . | A5 . . G5 F#5 G5 A5 . | A#5 . A5 G5 A5 . G5 F#5 | G5 F#5 D#5 F#5 D5 . . - |
    D5 . A4 D5 D#5 F#5 G5 . | A5 . . A#5 C6 A#5 A5 . | G5 . D#5 G5 F#5 . D#5 C5 | D5 . . . D5 F#5 A5 C6 |
    D6 . . A#5 . G5 A#5 D6 | C6 . . G5 . D#5 G5 C6 | A#5 . . G5 . D#5 G5 A#5 | A5 . F#5 . A5 A#5 A5 . |
    D6 . D6 C6 A#5 . A#5 A5 | G5 . G5 A5 A#5 A5 G5 . | D#5 F#5 G5 F#5 D#5 . C5 D#5 | D5 . . - A4 A#4 C5 C#5`,
  chords: "D D Gm D D D Cm D Gm Cm Eb D Gm Eb Cm D",
  bass: "0 0 2 0 0 2 0 2",
  strum: "0 2 1 2 0 2 1 2",
  drums: "DstDDsts",
};

/** A zeibekiko, in a heavy nine. */
const BOSS: Dance = {
  eighth: 0.2,
  lead: "reed",
  tune: `
    D4 . . F4 E4 . D4 C#4 D4 | G#4 . . A4 . . . . - | A#4 . . A4 G4 . F4 G4 A4 | E4 . . C#4 . . A3 . . |
    D4 . . F4 A4 . D5 . . | D#5 . . D5 A#4 . G4 . . | A#4 . A4 G4 . F4 G4 . A#4 | A4 . . . . G#4 A4 A#4 C#5 |
    D5 . . F5 E5 . D5 C#5 D5 | F5 . . D5 . . A#4 . . | G4 . A#4 D#5 . D5 A#4 . G4 | A4 . G4 F4 . E4 C#4 . .`,
  chords: "Dm Dm Gm A Dm Eb Gm A Dm Bb Eb A",
  bass: "0 . 0 0 . 0 2 0 .",
  strum: "0 1 2 0 1 2 0 2 1",
  drums: "D-sD-sDtt",
};

export const MUSIC: Record<string, Loop> = {
  "music-map": arranged(MAP),
  "music-battle": arranged(BATTLE),
  "music-boss": arranged(BOSS),
};
