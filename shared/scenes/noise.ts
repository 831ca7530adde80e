// Chance for decoration: quick, and a function of its arguments alone, so that any moment can be drawn without the ones before.

function mix(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return bits ^ (bits >>> 15);
}

export function hashOf(seed: number, a: number, b = 0): number {
  return mix(mix(mix(seed) + a) + b);
}

export function seedOf(text: string): number {
  let seed = 0;
  for (let i = 0; i < text.length; i++) seed = hashOf(seed, text.charCodeAt(i), i);
  return seed;
}

/** At least 0 and less than 1. */
export function chance(seed: number, a: number, b = 0): number {
  return (hashOf(seed, a + 1, b) >>> 0) / 0x1_0000_0000;
}

/** Like `chance`, but it glides from each whole `time` to the next. */
export function drift(seed: number, time: number, channel = 0): number {
  const whole = Math.floor(time);
  const from = chance(seed, whole, channel);
  return from + (chance(seed, whole + 1, channel) - from) * (time - whole);
}
