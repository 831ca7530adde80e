import { chance } from "../quest/brush.ts";
import { type Loop, melody, type Tone } from "../synth.ts";
import { TURN } from "./texture.ts";

const times = (count: number, tones: (i: number) => Tone | Tone[]): Tone[] =>
  Array.from({ length: count }, (_, i) => tones(i)).flat();

const glide = (
  wave: Tone["wave"],
  from: number,
  to: number,
  at: number,
  seconds: number,
  volume: number,
): Tone => ({ wave, from, to, at, seconds, volume });

/** A wave that rises quickly and draws back slowly, once in each whole number. */
const breaker = (progress: number): number => Math.sin((progress % 1) ** 0.6 * Math.PI) ** 3;

const EIGHTH = 0.25;
const TUNE = `A4 . D5 F5 . E5  D5 . . A4 . .  G4 . C5 E5 . D5  C5 . . G4 . .  F4 . A#4 D5 . C5  A#4 . A4 G4 . A#4  A4 . . C#5 . E5  A4 . . - - -
  F5 . E5 D5 . F5  A5 . . F5 . .  G5 . F5 E5 . C5  E5 . . G5 . .  F5 . D5 A#4 . D5  E5 . C#5 A4 . C#5  D5 . . A4 . F4  D4 . . - - -`;
const [D_MINOR, C_MAJOR, B_FLAT, G_MINOR, A_MAJOR] = [
  "D3 A3 F4",
  "C3 G3 E4",
  "A#2 F3 D4",
  "G2 D3 A#3",
  "A2 E3 C#4",
];
const CHORDS = [
  D_MINOR,
  D_MINOR,
  C_MAJOR,
  C_MAJOR,
  B_FLAT,
  G_MINOR,
  A_MAJOR,
  A_MAJOR,
  D_MINOR,
  D_MINOR,
  C_MAJOR,
  C_MAJOR,
  B_FLAT,
  A_MAJOR,
  D_MINOR,
  D_MINOR,
];

export const LOOPS: Record<string, Loop> = {
  waves: {
    seconds: 8,
    tones: [],
    washes: [
      { brightness: 300, swell: (at) => 0.35 + breaker(at * 2) * 0.6 },
      { brightness: 1700, swell: (at) => 0.04 + breaker(at * 2 + 0.88) * (0.4 + 0.12 * Math.sin(at * TURN)) },
    ],
  },
  waterfall: {
    seconds: 4,
    tones: times(40, (i) =>
      glide("sine", 400 + chance(i) * 500, 900 + chance(i) * 700, chance(i, 1) * 4, 0.04, 0.12),
    ),
    washes: [
      { brightness: 220, swell: () => 0.6 },
      { brightness: 1500, swell: () => 0.45 },
    ],
  },
  crackle: {
    seconds: 5,
    tones: times(60, (i) =>
      glide(
        "noise",
        3000 + chance(i) * 5000,
        2000,
        chance(i, 2) * 5,
        0.008 + chance(i, 3) * 0.016,
        0.08 + chance(i, 4) ** 4 * 0.7,
      ),
    ),
    washes: [{ brightness: 140, swell: (at) => 0.2 + 0.05 * Math.sin(at * TURN * 3) }],
  },
  forest: {
    seconds: 10,
    tones: [
      ...times(14, (chirp) =>
        times(3, (i) =>
          glide("sine", 3900, 3800, chirp / 1.4 + i * 0.05, 0.035, 0.05 + chance(chirp) * 0.05),
        ),
      ),
      ...times(5, (chirp) =>
        times(7, (i) => glide("sine", 3100, 3100, 0.3 + chirp * 2 + i * 0.04, 0.03, 0.04)),
      ),
      ...times(3, (i) => glide("sine", 1700 + i * 200, 2300, 3.1 + i * 0.18, 0.12, 0.1)),
    ],
    washes: [{ brightness: 450, swell: (at) => 0.16 + 0.08 * Math.sin(at * TURN) }],
  },
  wind: {
    seconds: 7,
    tones: [],
    washes: [
      { brightness: 160, swell: (at) => 0.6 + 0.2 * Math.sin(at * TURN * 2) },
      { brightness: 600, swell: (at) => 0.25 + 0.2 * Math.sin(at * TURN) },
    ],
  },
  "tavern-tune": {
    seconds: CHORDS.length * 6 * EIGHTH,
    tones: [
      ...melody("lute", TUNE, EIGHTH, 0.2),
      ...melody("lute", CHORDS.map((chord) => `${chord} ${chord}`).join(" "), EIGHTH, 0.07),
    ].map((note) => ({ ...note, seconds: note.seconds + 0.45 })),
  },
};

export const CALLS: Record<string, Tone[]> = {
  "gull-cry": times(3, (i) => glide("reed", 1500 - i * 90, 950, i * 0.24, i ? 0.18 : 0.22, 0.07)),
  quack: times(2, (i) => glide("reed", 430, 290, i * 0.17, 0.12, 0.12)),
  croak: times(2, (call) =>
    times(5, (i) => glide("reed", 170 + call * 50, 210 + call * 50, call * 0.2 + i * 0.028, 0.024, 0.14)),
  ),
  meow: [glide("reed", 620, 900, 0, 0.2, 0.08), glide("reed", 880, 560, 0.12, 0.4, 0.09)],
  hoot: [glide("sine", 400, 370, 0, 0.25, 0.16), glide("sine", 410, 350, 0.4, 0.5, 0.16)],
  rustle: times(4, (i) => glide("noise", 6000, 3000, i * 0.07, 0.08, 0.035)),
  clack: times(3, (i) => glide("triangle", 1900, 1300, i * 0.08, 0.02, 0.08)),
  chime: melody("sine", "E5 G5 B5 E6 . . .", 0.11, 0.14),
};
