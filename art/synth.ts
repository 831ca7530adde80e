import { Random } from "../shared/core/random.ts";

const RATE = 22_050;
const ATTACK_SECONDS = 0.004;

export interface Tone {
  wave: "square" | "triangle" | "noise";
  /** Hertz at the start and at the end. For noise, how often it changes. */
  from: number;
  to?: number;
  at?: number;
  seconds: number;
  volume: number;
}

function pitch(note: string): number {
  const [, letter = "A", sharp, octave] = /^([A-G])(#?)(\d)$/.exec(note) ?? [];
  const semitone = "C.D.EF.G.A.B".indexOf(letter) + (sharp ? 1 : 0) + 12 * Number(octave);
  return 440 * 2 ** ((semitone - 57) / 12);
}

/** Notes such as `C#4`, one a beat. `.` holds the note before it, and `-` is a rest. */
export function melody(wave: Tone["wave"], notes: string, beat: number, volume: number): Tone[] {
  const tones: Tone[] = [];
  for (const [i, note] of notes.trim().split(/\s+/).entries()) {
    const last = tones.at(-1);
    if (note === "." && last) last.seconds += beat;
    else if (note !== "-") tones.push({ wave, from: pitch(note), at: i * beat, seconds: beat, volume });
  }
  return tones;
}

function mix(tones: Tone[]): Float32Array {
  const samples = new Float32Array(
    Math.ceil(RATE * Math.max(...tones.map((tone) => (tone.at ?? 0) + tone.seconds))),
  );
  const random = new Random(new Uint8Array(32), "noise");
  for (const { wave, from, to = from, at = 0, seconds, volume } of tones) {
    let phase = 0;
    let noise = 0;
    for (let i = 0; i < seconds * RATE; i++) {
      const progress = i / (seconds * RATE);
      phase += (from * (to / from) ** progress) / RATE;
      if (phase >= 1) [phase, noise] = [phase % 1, random.fraction() * 2 - 1];
      const level = { noise, square: phase < 0.5 ? 1 : -1, triangle: Math.abs(phase * 4 - 2) - 1 }[wave];
      const envelope = Math.min(1, i / RATE / ATTACK_SECONDS) * (1 - progress);
      const index = Math.floor(at * RATE) + i;
      samples[index] = (samples[index] ?? 0) + level * envelope * volume;
    }
  }
  return samples;
}

/** Mono, 16 bits. */
export function wav(tones: Tone[]): Uint8Array {
  const samples = mix(tones);
  const file = Buffer.alloc(44 + samples.length * 2);
  file.write("RIFF....WAVEfmt ", 0);
  file.writeUInt32LE(file.length - 8, 4);
  file.writeUInt32LE(16, 16);
  file.writeUInt16LE(1, 20);
  file.writeUInt16LE(1, 22);
  file.writeUInt32LE(RATE, 24);
  file.writeUInt32LE(RATE * 2, 28);
  file.writeUInt16LE(2, 32);
  file.writeUInt16LE(16, 34);
  file.write("data", 36);
  file.writeUInt32LE(samples.length * 2, 40);
  samples.forEach((sample, i) =>
    file.writeInt16LE(Math.round(Math.max(-1, Math.min(1, sample)) * 32_767), 44 + i * 2),
  );
  return file;
}
