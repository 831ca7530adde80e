import { decode } from "fast-png";
import { PALETTE } from "../../shared/scenes/palette.ts";

/** The name of the palette's colour at a point of the page, or else its hex. */
export async function colourAt({ page }, { x, y }) {
  const { data } = decode(await page.screenshot({ clip: { x, y, width: 1, height: 1 }, scale: "css" }));
  const hex = `#${Buffer.from(data.slice(0, 3)).toString("hex")}`;
  return Object.keys(PALETTE).find((name) => PALETTE[name] === hex) ?? hex;
}
