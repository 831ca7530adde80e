/** The colours of everything that Parea draws. The page's CSS variables are made from these too. */
export const PALETTE = {
  ink: "#14121f",
  night: "#1f1d33",
  dusk: "#2e2b4a",
  slate: "#4a4975",
  mist: "#8387b0",
  fog: "#bcc1da",
  white: "#faf6ea",
  pine: "#1e5a45",
  moss: "#2f8a4c",
  grass: "#4aab50",
  leaf: "#5cbb54",
  lime: "#9be064",
  bark: "#4a2f2a",
  clay: "#8a5538",
  tan: "#c99b66",
  sand: "#e9d3a2",
  cream: "#f3e2b8",
  wine: "#7d2147",
  red: "#d9303f",
  orange: "#f68b35",
  gold: "#ffcf3f",
  navy: "#23358e",
  blue: "#2768d6",
  sky: "#6fd3f2",
  violet: "#b483f0",
  pink: "#fb86b7",
} as const;

/** The name of a colour of the palette. */
export type Colour = keyof typeof PALETTE;

/** The seats' colours: light enough to stand out on the page and on grass, and to carry dark text. */
export const SEAT_COLOURS = ["gold", "sky", "pink", "orange", "violet", "white", "lime", "tan"] as const;

/** A seat's colour. */
export function seatColour(seat: number): Colour {
  return SEAT_COLOURS[seat % SEAT_COLOURS.length] as Colour;
}

/** A colour of the palette as Phaser takes it: `0xRRGGBB`. */
export function rgb(colour: Colour): number {
  return Number.parseInt(PALETTE[colour].slice(1), 16);
}
