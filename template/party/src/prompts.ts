export const PROMPTS = [
  "A terrible name for a boat",
  "The last thing you want to hear from a pilot",
  "What the cat really does all day",
  "A rejected flavour of ice cream",
  "The worst thing to shout in a library",
  "A useless superpower",
  "The title of this room's autobiography",
  "What a dragon keeps under its gold",
  "A sport that should be in the next Olympics",
  "The first law that you would pass as monarch",
  "A bad slogan for a dentist",
  "What aliens will remember about Earth",
];

/** A bot does not read the prompt. */
export const STOCK_ANSWERS = [
  "Soup, mostly",
  "Three geese in a coat",
  "I plead the banana",
  "Free hugs, no refunds",
  "A very small trumpet",
  "Tuesday",
  "Unlimited breadsticks",
  "My other sock",
  "Oops",
  "Competitive napping",
];
