// Using the page with keys alone: nothing here clicks, or sets the focus.
import { expect } from "@playwright/test";

const MOST_TABS = 40;

export async function keys({ page }, ...pressed) {
  for (const key of pressed) await page.keyboard.press(key);
}

export async function tabTo({ page }, locator) {
  await expect(locator).toBeVisible();
  const element = await locator.elementHandle();
  const nextKey = () =>
    element.evaluate((wanted) => {
      if (wanted === document.activeElement) return null;
      const isAhead =
        document.activeElement.compareDocumentPosition(wanted) & Node.DOCUMENT_POSITION_FOLLOWING;
      return isAhead ? "Tab" : "Shift+Tab";
    });
  for (let tabs = 0, key = await nextKey(); key && tabs < MOST_TABS; tabs++, key = await nextKey()) {
    await page.keyboard.press(key);
  }
  await expect(locator).toBeFocused();
}

export async function enter(player, button) {
  await tabTo(player, player.button(button).first());
  await keys(player, "Enter");
}

export async function typeIn(player, label, text) {
  await tabTo(player, player.page.getByLabel(label));
  await player.page.keyboard.type(text);
}
