/** What each villager says, by region. The shepherd lifts the fog, the healer heals, and the elder teaches. */
export const SAYINGS = {
  shepherd: [
    "My goats have been everywhere in these hills. Here, I will draw it in the dust.",
    "Step where the reeds are dry, and nowhere else. Look, like this.",
    "I had a flock up here before the mountain woke. I still know every ledge.",
  ],
  healer: [
    "Sit. Thyme for the cuts, honey for the rest of you.",
    "Leeches? No, no. Those are supper. Drink this.",
    "Burns again. Hold still, and do not tell me how.",
  ],
  elder: [
    "Ice dulls a Dragon's bite, fire cracks a shell, and lightning pins a Spirit down. And all strike one foe at a time!",
    "Two light blades add up, and a potion lasts a lifetime. Spend your rubles, for a beating halves them.",
    "The Colossus is slow, and shows what it will do. Guard under its fist. When it gathers embers, answer with a spell.",
  ],
} as const;

export const ELDER_EXPERIENCE = 25;
