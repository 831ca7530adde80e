export const CLASSES = ["warrior", "sorcerer", "paladin"] as const;
export type HeroClass = (typeof CLASSES)[number];
