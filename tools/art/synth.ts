import { Random } from "../../shared/core/random.ts";

const RATE = 22_050;
/** Low enough that a loop of 24 seconds stays under 350 KB. */
const LOOP_RATE = 14_000;
const LOOP_PEAK = 0.8;
const ATTACK_SECONDS = 0.004;

export interface Tone {
  wave: "sine" | "square" | "triangle" | "noise" | "lute" | "reed";
  /** Hertz at the start and at the end. For noise, how often it changes. */
  from: number;
  to?: number;
  at?: number;
  seconds: number;
  volume: number;
}

/** Soft noise, for water, wind and fire. */
interface Wash {
  /** Roughly the highest pitch in it, in hertz. */
  brightness: number;
  /** Its volume, given the share of the loop that has gone by. */
  swell: (progress: number) => number;
}

export interface Loop {
  tones: Tone[];
  washes?: Wash[];
  seconds: number;
}

/** Built from a few harmonics, as a square wave would alias at the loops' low rate. */
function harmonics(phase: number, strengths: number[]): number {
  return strengths.reduce((sum, strength, i) => sum + strength * Math.sin(phase * (i + 1) * 2 * Math.PI), 0);
}

/** The level of each wave, given how far it is through its cycle and through the note. */
const WAVES: Record<Exclude<Tone["wave"], "noise">, (phase: number, progress: number) => number> = {
  sine: (phase) => harmonics(phase, [1]),
  square: (phase) => (phase < 0.5 ? 1 : -1),
  triangle: (phase) => Math.abs(phase * 4 - 2) - 1,
  // A plucked string loses its upper harmonics first.
  lute: (phase, progress) =>
    harmonics(
      phase,
      [0.8, 0.4, 0.3, 0.2].map((strength, i) => strength * (1 - progress) ** (i * 2)),
    ),
  reed: (phase) => harmonics(phase, [0.75, 0.2, 0.35, 0.1, 0.18]),
};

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

function mix(tones: Tone[], rate: number): Float32Array {
  const samples = new Float32Array(
    Math.ceil(rate * Math.max(0, ...tones.map((tone) => (tone.at ?? 0) + tone.seconds))),
  );
  const random = new Random(new Uint8Array(32), "noise");
  for (const { wave, from, to = from, at = 0, seconds, volume } of tones) {
    let phase = 0;
    let noise = 0;
    for (let i = 0; i < seconds * rate; i++) {
      const progress = i / (seconds * rate);
      phase += (from * (to / from) ** progress) / rate;
      if (phase >= 1) [phase, noise] = [phase % 1, random.fraction() * 2 - 1];
      const level = wave === "noise" ? noise : WAVES[wave](phase, progress);
      const envelope = Math.min(1, i / rate / ATTACK_SECONDS) * (1 - progress);
      const index = Math.floor(at * rate) + i;
      samples[index] = (samples[index] ?? 0) + level * envelope * volume;
    }
  }
  return samples;
}

function addWash(samples: Float32Array, { brightness, swell }: Wash): void {
  const random = new Random(new Uint8Array(32), `wash ${brightness}`);
  const noise = samples.map(() => random.fraction() * 2 - 1);
  const pull = 1 - Math.exp((-2 * Math.PI * brightness) / LOOP_RATE);
  let [rough, smooth] = [0, 0];
  // The first time round only settles the filter, so that the end runs into the start.
  for (const gain of [0, 1 / Math.sqrt(pull)]) {
    noise.forEach((level, i) => {
      rough += (level - rough) * pull;
      smooth += (rough - smooth) * pull;
      samples[i] = (samples[i] ?? 0) + smooth * gain * swell(i / samples.length);
    });
  }
}

function monoFile(count: number, rate: number, bytesEach: number): Buffer {
  const file = Buffer.alloc(44 + count * bytesEach);
  file.write("RIFF....WAVEfmt ", 0);
  file.writeUInt32LE(file.length - 8, 4);
  file.writeUInt32LE(16, 16);
  file.writeUInt16LE(1, 20);
  file.writeUInt16LE(1, 22);
  file.writeUInt32LE(rate, 24);
  file.writeUInt32LE(rate * bytesEach, 28);
  file.writeUInt16LE(bytesEach, 32);
  file.writeUInt16LE(bytesEach * 8, 34);
  file.write("data", 36);
  file.writeUInt32LE(count * bytesEach, 40);
  return file;
}

/** Mono, 16 bits. */
export function wav(tones: Tone[]): Uint8Array {
  const samples = mix(tones, RATE);
  const file = monoFile(samples.length, RATE, 2);
  samples.forEach((sample, i) =>
    file.writeInt16LE(Math.round(Math.max(-1, Math.min(1, sample)) * 32_767), 44 + i * 2),
  );
  return file;
}

/** Mono, 8 bits. What rings on past the end is heard at the start, so the seam makes no click. */
export function loopWav({ tones, washes = [], seconds }: Loop): Uint8Array {
  // A WAV chunk holds an even number of bytes.
  const samples = new Float32Array(Math.round((seconds * LOOP_RATE) / 2) * 2);
  mix(tones, LOOP_RATE).forEach((sample, i) => {
    samples[i % samples.length] = (samples[i % samples.length] ?? 0) + sample;
  });
  for (const wash of washes) addWash(samples, wash);
  const gain = LOOP_PEAK / samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
  const file = monoFile(samples.length, LOOP_RATE, 1);
  samples.forEach((sample, i) => file.writeUInt8(128 + Math.round(sample * gain * 127), 44 + i));
  return file;
}
