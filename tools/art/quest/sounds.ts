import { melody, type Tone } from "../synth.ts";

const glide = (
  wave: Tone["wave"],
  from: number,
  to: number,
  seconds: number,
  volume: number,
  at = 0,
): Tone => ({ wave, from, to, seconds, volume, at });

export const QUEST_SOUNDS: Record<string, Tone[]> = {
  step: [glide("noise", 1400, 500, 0.05, 0.12), glide("triangle", 150, 90, 0.06, 0.3)],
  hit: [glide("noise", 6000, 700, 0.14, 0.35), glide("triangle", 240, 60, 0.13, 0.5)],
  miss: [glide("noise", 1500, 8000, 0.16, 0.12), glide("triangle", 500, 1000, 0.12, 0.15)],
  hurt: [glide("square", 330, 90, 0.2, 0.22), glide("noise", 2200, 400, 0.14, 0.3)],
  faint: [glide("triangle", 520, 80, 0.55, 0.5), glide("noise", 700, 120, 0.2, 0.3, 0.45)],
  ice: [
    ...melody("triangle", "E7 B6 G#7 E6 B7 F#7 E7 . .", 0.045, 0.3),
    glide("noise", 10_000, 6000, 0.3, 0.12, 0.15),
  ],
  fire: [
    glide("noise", 500, 4000, 0.25, 0.3),
    glide("noise", 3200, 300, 0.45, 0.35, 0.12),
    glide("triangle", 120, 55, 0.45, 0.3),
  ],
  lightning: [
    ...[0, 0.06, 0.12].map((at) => glide("square", 2400, 260, 0.06, 0.18, at)),
    glide("noise", 9000, 120, 0.55, 0.45, 0.14),
  ],
  drink: [
    ...[0, 1, 2].map((i) => glide("triangle", 200 + i * 60, 480 + i * 90, 0.08, 0.5, i * 0.11)),
    ...melody("triangle", "- - - - - A5 E6 .", 0.07, 0.3),
  ],
  equip: [
    glide("noise", 7000, 3000, 0.04, 0.2),
    glide("square", 1245, 1235, 0.14, 0.1, 0.06),
    glide("triangle", 1865, 1850, 0.2, 0.25, 0.06),
  ],
  coins: [
    ...melody("square", "A5 D6 F#6 A6 . . .", 0.045, 0.12),
    ...melody("triangle", "- A6 - D7 . . .", 0.045, 0.2),
  ],
  "level-up": [
    ...melody("square", "D5 F#5 A5 E5 G#5 B5 F#5 A5 D6 . . . . .", 0.07, 0.17),
    ...melody("triangle", "D3 . . E3 . . A3 . D4 . . . . .", 0.07, 0.45),
  ],
  encounter: [
    ...melody("square", "D4 D#4 F#4 A4 D5 D#5 F#5 A5 . . .", 0.05, 0.18),
    glide("noise", 600, 6000, 0.4, 0.14),
    glide("triangle", 150, 50, 0.25, 0.5, 0.35),
  ],
  victory: [
    ...melody("square", "A4 D5 F#5 A5 . F#5 G5 . B5 A5 . E5 D6 . . . . .", 0.1, 0.17),
    ...melody("triangle", "- - - F#4 . . B4 . . C#5 . . F#5 . . . . .", 0.1, 0.22),
    ...melody("triangle", "- - - D3 . . G3 . . A3 . . D3 . . . . .", 0.1, 0.42),
  ],
  defeat: [
    ...melody("square", "A4 . G4 F4 . D#4 D4 . . .", 0.2, 0.12),
    ...melody("triangle", "D3 . . A#2 . C3 D2 . . .", 0.2, 0.5),
  ],
  flee: [
    ...melody("square", "A5 F5 G5 E5 F5 D5 E5 C5", 0.05, 0.12),
    ...[0, 1, 2, 3, 4].map((i) => glide("noise", 1800, 600, 0.04, 0.25 - i * 0.04, i * 0.09)),
  ],
  roar: [
    glide("square", 70, 120, 0.3, 0.2),
    glide("square", 118, 45, 0.85, 0.2, 0.15),
    glide("square", 127, 49, 0.85, 0.18, 0.15),
    glide("noise", 1600, 180, 1, 0.33),
  ],
  combo: [
    ...melody("square", "A5 D6 A6 . .", 0.05, 0.16),
    glide("noise", 8000, 500, 0.3, 0.35),
    glide("triangle", 200, 45, 0.3, 0.55),
  ],
  blast: [glide("square", 1400, 220, 0.2, 0.14), glide("noise", 4000, 900, 0.22, 0.25, 0.04)],
  hex: [glide("triangle", 620, 180, 0.3, 0.35), glide("square", 655, 170, 0.3, 0.07)],
  choose: melody("triangle", "D5 A5", 0.045, 0.4),
};
