import { chance } from "../quest/brush.ts";
import { arranged, type Dance } from "../quest/music.ts";
import { type Loop, melody, type Tone } from "../synth.ts";

const glide = (
  wave: Tone["wave"],
  from: number,
  to: number,
  seconds: number,
  volume: number,
  at = 0,
): Tone => ({ wave, from, to, seconds, volume, at });

const ringing = (tones: Tone[], seconds: number): Tone[] => tones.map((tone) => ({ ...tone, seconds }));

/** A bell's overtones are not whole multiples of its note. */
const bell = (hertz: number, at: number): Tone[] =>
  [1, 2.01, 2.76].map((ratio, i) =>
    glide("sine", hertz * ratio, hertz * ratio, 0.8 - i * 0.22, 0.26 / (i + 1), at),
  );

export const LANTERNS_SOUNDS: Record<string, Tone[]> = {
  // Low enough to stay soft when it is played an octave up.
  firefly: [glide("sine", 880, 880, 0.11, 0.24), glide("sine", 1760, 1760, 0.04, 0.07)],
  bank: [
    ...ringing(melody("lute", "D5 F#5 A5 D6 F#6", 0.055, 0.2), 0.32),
    glide("triangle", 147, 147, 0.4, 0.22),
    glide("noise", 600, 3000, 0.22, 0.06),
  ],
  dash: [glide("noise", 900, 7000, 0.17, 0.2), glide("triangle", 160, 440, 0.11, 0.25)],
  spill: [
    glide("triangle", 220, 55, 0.15, 0.5),
    glide("noise", 7000, 1200, 0.1, 0.25),
    ...ringing(melody("sine", "- A6 F6 G6 D6 E6 A#5 G5", 0.045, 0.15), 0.11),
  ],
  shutter: [glide("noise", 4000, 1200, 0.05, 0.12), glide("triangle", 420, 170, 0.06, 0.35, 0.04)],
  unshutter: [glide("triangle", 330, 760, 0.06, 0.3), glide("noise", 1200, 3600, 0.13, 0.07, 0.03)],
  // Two voices a little apart beat against each other, which makes the waver.
  "spirit-wail": [0, 9].flatMap((apart) => [
    glide("sine", 420 + apart, 800 + apart, 0.4, 0.13),
    glide("sine", 690 + apart, 360 + apart, 0.7, 0.14, 0.24),
  ]),
  "last-call": [...bell(587, 0), ...bell(587, 0.24), ...bell(880, 0.48)],
  count: [glide("triangle", 587, 587, 0.16, 0.4), glide("sine", 1174, 1174, 0.08, 0.1)],
};

/** A hasapiko on tiptoe. */
const PROWL: Dance = {
  eighth: 0.24,
  lead: "lute",
  tune: `
    D5 - F5 - A5 - G#5 A5 | F5 - D5 - A4 . - - | G4 - A#4 - D5 - C#5 D5 | E5 - C#5 - A4 . - - |
    D5 - F5 - A5 - D6 - | A#5 . A5 - F5 - D5 - | G5 - F5 - E5 - C#5 - | D5 . - - A4 - C#5 -`,
  chords: "Dm Dm Gm A Dm Bb A Dm",
  bass: "0 - - - 2 - - -",
  strum: "- - 1 - - - 2 -",
  drums: "D--s--s-",
};

/** The same dance, run. */
const RUSH: Dance = {
  eighth: 0.14,
  lead: "reed",
  tune: `
    D5 E5 F5 G5 A5 . G#5 A5 | F5 E5 D5 F5 A4 . D5 A4 | G4 A4 A#4 C5 D5 . C#5 D5 | E5 D5 C#5 E5 A4 . A#4 C#5 |
    D5 E5 F5 G5 A5 . D6 . | A#5 . A5 G5 F5 E5 D5 F5 | G5 A5 F5 G5 E5 F5 C#5 E5 | D5 . A5 . D5 A4 A#4 C#5`,
  chords: PROWL.chords,
  bass: "0 - 2 - 0 - 2 0",
  strum: "- 1 - 2 - 1 - 2",
  drums: "DstsDsts",
};

const croak = (at: number, hertz: number, volume: number): Tone[] =>
  Array.from({ length: 5 }, (_, i) => glide("reed", hertz, hertz * 1.2, 0.024, volume, at + i * 0.03));

export const LANTERNS_LOOPS: Record<string, Loop> = {
  "music-lanterns": arranged(PROWL),
  "music-lanterns-rush": arranged(RUSH),
  marsh: {
    seconds: 7,
    tones: Array.from({ length: 11 }, (_, i) => [
      ...croak(chance(i, 1) * 7, 150 + chance(i, 2) * 130, 0.05 + chance(i, 3) * 0.1),
      glide("sine", 500, 1100, 0.05, 0.04, chance(i, 4) * 7),
    ]).flat(),
    washes: [{ brightness: 380, swell: (at) => 0.13 + 0.05 * Math.sin(at * Math.PI * 4) }],
  },
};
