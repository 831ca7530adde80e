// A monster is one drawing, which faces left and bends to its mood.
import type { Pixmap } from "../pixmap.ts";
import { type Animations, flashed, hold } from "./brush.ts";

export type Mood = "calm" | "ready" | "strike" | "hurt";

/** `beat` runs from 0 to 2 as the monster breathes. */
export type Monster = (mood: Mood, beat: number) => Pixmap;

export const LUNGE: Record<Mood, number> = { calm: 0, ready: 2, strike: -1, hurt: 2 };

/** A figure for each mood. The calm one is 0. */
export function by(mood: Mood, ready: number, strike: number, hurt = 0): number {
  return { calm: 0, ready, strike, hurt }[mood];
}

function animated(monster: Monster): Animations {
  const [high, middle, low] = [monster("calm", 0), monster("calm", 1), monster("calm", 2)];
  const [ready, hurt] = [monster("ready", 0), monster("hurt", 1)];
  return {
    Idle: [high, high, middle, middle, low, low, middle, middle],
    Attack: [ready, ...hold(monster("strike", 2), 2), middle],
    Hurt: [flashed(hurt), hurt, hurt],
    Gather: [ready, ready, ...hold(monster("ready", 2), 2)],
  };
}

export function family<Name extends string>(monsters: Record<Name, Monster>): Record<Name, Animations> {
  const drawn = Object.entries<Monster>(monsters).map(([name, monster]) => [name, animated(monster)]);
  return Object.fromEntries(drawn) as Record<Name, Animations>;
}
