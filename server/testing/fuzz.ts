import { Random } from "../../shared/core/random.ts";
import { seedFromText } from "../../shared/core/seed.ts";
import { frameOf } from "./socket.ts";

/** `PAREA_FUZZ=N` runs N times as many rounds, and other ones. */
export const FUZZ_SCALE = Number(process.env.PAREA_FUZZ ?? 1);

const [JOIN, LEAVE] = [10, 12];
const NUMBERS = [0, 1, 2, -1, 0.5, 255, 256, 257, 2 ** 31, 2 ** 53 - 1, -1e308];
const WORDS = [
  "",
  " ",
  "\0",
  "\ud800",
  "__proto__",
  "constructor",
  "../..",
  "%",
  "\u001b[2J",
  "Ζωή",
  "@start",
];
const SHAPES = [null, true, false, [], {}, [[]], [null], { toString: 1, valueOf: 1, toJSON: 1, length: 1e9 }];
const JUNK = [...NUMBERS, ...WORDS, ...SHAPES, "a".repeat(3000), JSON.parse('{"__proto__":{"x":1}}')];

/** Spoils well-formed input a little, so that much of it gets past the first check. */
export class Fuzzer {
  constructor(label) {
    this.random = new Random(seedFromText(`fuzz ${FUZZ_SCALE}`), label);
  }

  word() {
    return this.random.pick(WORDS);
  }

  value(sample) {
    const { random } = this;
    const keys = typeof sample === "object" && sample !== null ? Object.keys(sample) : [];
    if (keys.length === 0 || random.chance(0.1)) {
      if (typeof sample === "number" && random.chance(0.7)) return random.pick(NUMBERS);
      if (typeof sample !== "string" || random.chance(0.4)) return random.pick(JUNK);
      const at = random.below(sample.length + 1);
      return sample.slice(0, at) + this.word() + sample.slice(at + random.below(3));
    }
    const [key, copy] = [random.pick(keys), Array.isArray(sample) ? [...sample] : { ...sample }];
    const way = random.below(10);
    if (way === 0) delete copy[key];
    else if (way === 1) return Array.isArray(copy) ? [...copy, ...copy] : { ...copy, [this.word()]: 1 };
    else copy[key] = this.value(copy[key]);
    return copy;
  }

  /** A socket's message. */
  frame([type, body]) {
    const { random } = this;
    if (random.chance(0.1)) return frameOf(this.value(type), body);
    if (random.chance(0.6)) return frameOf(type, random.chance(0.25) ? body : this.value(body));
    const frame = this.bytes(frameOf(type, body));
    // Any of Colyseus's own codes, but for the one that asks to leave.
    if (random.chance(0.3)) frame[0] = random.between(9, 24);
    return frame[0] === LEAVE ? Buffer.of(JOIN) : frame;
  }

  bytes(sample) {
    const { random } = this;
    const copy = Buffer.from(sample);
    for (let flips = random.between(1, 3); flips > 0 && copy.length > 0; flips--)
      copy[random.below(copy.length)] = random.below(256);
    return random.chance(0.3) ? copy.subarray(0, random.below(copy.length + 1)) : copy;
  }
}
