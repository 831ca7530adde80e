import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

/** Axe finds nothing of any weight on the page as it stands. */
export async function passesAxe({ page }) {
  // Colours are measured, so what is fading in has to arrive first.
  await page.evaluate(() => {
    for (const animation of document.getAnimations()) {
      if (animation.effect.getComputedTiming().endTime !== Infinity) animation.finish();
    }
  });
  // Axe is over a megabyte of script, so a page that has it is not sent it again.
  const axeSource = (await page.evaluate(() => "axe" in window)) ? ";" : undefined;
  // The pages have no frames, so the quicker run within one page sees everything.
  const axe = new AxeBuilder({ page, axeSource }).setLegacyMode().options({ resultTypes: ["violations"] });
  const { violations } = await axe.analyze();
  expect.soft(violations.map(({ id, impact, nodes }) => `${id} (${impact}): ${nodes[0].html}`)).toEqual([]);
}
